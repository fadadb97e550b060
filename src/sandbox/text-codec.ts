/** UTF-8 for QuickJS and for an empty V8 context, which have no codecs. */

export class TextEncoder {
  readonly encoding = "utf-8";

  encode(text: unknown = ""): Uint8Array {
    const wellFormed = String(text).replace(/\p{Surrogate}/gu, "\uFFFD");
    return Uint8Array.from(unescape(encodeURIComponent(wellFormed)), (byte) => byte.charCodeAt(0));
  }
}

const SLICE = 8192;
/** Each match is one character, or the longest start of one, or a stray byte. */
const SEQUENCE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]?|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{0,2}|[\x80-\xff]/g;

export class TextDecoder {
  readonly encoding = "utf-8";

  decode(input: ArrayBuffer | ArrayBufferView = new Uint8Array()): string {
    const bytes = ArrayBuffer.isView(input)
      ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
      : new Uint8Array(input);
    let binary = "";
    for (let at = 0; at < bytes.length; at += SLICE) {
      binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + SLICE));
    }
    return binary.replace(SEQUENCE, decodeSequence).replace(/^\uFEFF/, "");
  }
}

function decodeSequence(sequence: string): string {
  try {
    return decodeURIComponent(escape(sequence));
  } catch {
    return "\uFFFD";
  }
}
