import type { Server } from "../engine/ports/model";
import { ollama } from "./ollama";
import { openai } from "./openai";
import type { Protocol } from "./protocol";

export const PROTOCOLS: Record<Server["protocol"], Protocol> = { ollama, openai };
