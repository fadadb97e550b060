import ignore from "ignore";

const SECRET_FILES = ignore({ allowRelativePaths: true }).add([
  ".env",
  ".env.*",
  "*.env",
  ".envrc",
  "*.pem",
  "*.key",
  "*.p8",
  "*.p12",
  "*.pfx",
  "*.ppk",
  "*.jks",
  "*.keystore",
  "*.kdbx",
  "*.tfvars",
  "*.tfstate",
  "id_rsa*",
  "id_dsa*",
  "id_ecdsa*",
  "id_ed25519*",
  ".npmrc",
  ".pypirc",
  ".netrc",
  ".pgpass",
  ".htpasswd",
  ".git-credentials",
  ".git/",
  ".ssh/",
  ".aws/",
  ".gnupg/",
  "credentials.json",
  "secrets.json",
  "secrets.yml",
  "secrets.yaml",
  "secrets.toml",
  "service-account*.json",
]);

/** `relative` has forward slashes. */
export function isSecretFile(relative: string): boolean {
  return SECRET_FILES.ignores(relative);
}

const KEY_SHAPES =
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*KEY-----|$)|\b(?:AKIA[0-9A-Z]{16}|(?:gh[opsu]_|github_pat_|glpat-|xox[abprs]-|[sr]k_(?:live|test)_|sk-|hf_|AIza|eyJ)[\w.-]{20,})|(?<=:\/\/[^\s:/@]{1,64}:)[^\s/@]+(?=@)/g;
const NAMED_SECRET =
  /((?:secret|passw(?:or)?d|token|credentials?|(?:api|access|private|secret|signing|encryption)_?key)["'\]]?(?:\s*:\s*&?\w+|[ \t]+string)?\s*(?::=|[=:]|[ \t])\s*b?(["'`]))[^\s"'`]{6,}(?=\2)/gi;

/** Blanks the keys and passwords that are written into ordinary code. */
export function withoutSecrets(code: string): string {
  return code.replace(KEY_SHAPES, "...").replace(NAMED_SECRET, "$1...");
}
