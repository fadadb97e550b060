import { existsSync } from "node:fs";
import os from "node:os";

/** Under WSL, SSH or a container, "localhost" is not the machine that the user sits at. */
export function sideNote(url: string, isLocal: boolean): string {
  const side = remoteSide();
  if (!side) return "";
  const tried = ` Redraft tried ${new URL(url).host} from ${side.name}`;
  return isLocal ? `${tried}, where that address is not ${side.other}. ${side.advice}` : `${tried}.`;
}

function remoteSide(): { name: string; other: string; advice: string } | undefined {
  const { WSL_DISTRO_NAME, SSH_CONNECTION } = process.env;
  if (WSL_DISTRO_NAME) {
    return {
      name: `inside WSL (${WSL_DISTRO_NAME})`,
      other: "Windows",
      advice: "For a server on Windows, turn on WSL's mirrored networking, or use Windows's address.",
    };
  }
  if (SSH_CONNECTION) {
    return {
      name: `the SSH host ${os.hostname()}`,
      other: "your own computer",
      advice: "For a server on your computer, forward its port with `ssh -R`.",
    };
  }
  if (existsSync("/.dockerenv") || existsSync("/run/.containerenv")) {
    return {
      name: "inside a container",
      other: "the container's host",
      advice: "For a server on the host, try host.docker.internal.",
    };
  }
  return undefined;
}
