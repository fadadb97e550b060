import { TextDecoder, TextEncoder } from "../text-codec";
import { clock } from "./clock";

// What Emscripten expects of any host. Imported first, since its modules look for these as they load.
Date.now = clock.now;
Object.assign(globalThis, { TextDecoder, TextEncoder, performance: { now: clock.now } });
