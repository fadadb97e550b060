// Builds the package when npm installs it. Plain JavaScript, because there may be nothing to compile with yet.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import path from "node:path";

const { npm_config_global, npm_config_global_prefix, npm_package_name, _PACOTE_NO_PREPARE_ } = process.env;

// Given `-g` and a git URL, npm installs no build tools in its temporary clone. Instead it links the clone
// into the global folder, where the link dangles once the clone is deleted.
if (npm_config_global === "true" && _PACOTE_NO_PREPARE_) {
  const lib = process.platform === "win32" ? "" : "lib";
  const link = path.join(npm_config_global_prefix, lib, "node_modules", npm_package_name);
  if (existsSync(link) && realpathSync(link) === realpathSync(".")) {
    unlinkSync(link);
    mkdirSync(link);
  }
  execSync("npm ci --global=false --prefix . --include=dev --ignore-scripts", { stdio: "inherit" });
}
execSync("npm run build", { stdio: "inherit" });
