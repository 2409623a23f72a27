// What wasm-bindgen makes of crates/web/src/bindings.rs. Requests and answers are JSON.

export default function init(): Promise<unknown>;
export function initSync(options: { module: Uint8Array }): unknown;

export class Engine {
  ask(request: string): string;
  free(): void;
}

export class Workshop {
  static open(): Workshop;
  ask(request: string): string;
  read(bytes: Uint8Array, name: string): string;
  decode(bytes: Uint8Array, name: string): string;
}
