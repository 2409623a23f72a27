// The page's end of a worker.

export class Helper {
  /** @param {(note: string, share?: number) => void} progress */
  constructor(progress) {
    /** @type {{ resolve: (answer: any) => void, reject: (error: Error) => void }[]} It answers in order. */
    this.asked = [];
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = () => this.end("the engine could not be loaded");
    this.worker.onmessage = ({ data: { note, share, answer, error } }) => {
      if (note !== undefined) progress(note, share);
      else if (error !== undefined) this.asked.shift()?.reject(new Error(error));
      else this.asked.shift()?.resolve(JSON.parse(answer));
    };
  }

  /** @param {object} request @returns {Promise<any>} */
  ask(request) {
    return this.post({ method: "ask", request: JSON.stringify(request) });
  }

  /** @param {"read" | "decode"} method @param {File} file @returns {Promise<any>} */
  async take(method, file) {
    return this.post({ method, bytes: new Uint8Array(await file.arrayBuffer()), name: file.name });
  }

  /** @param {Job} job @returns {Promise<any>} */
  post(job) {
    this.worker.postMessage(job);
    return new Promise((resolve, reject) => this.asked.push({ resolve, reject }));
  }

  /** Stops it, even in the midst of its work. @param {string} reason */
  end(reason) {
    this.worker.terminate();
    this.asked.splice(0).forEach(({ reject }) => reject(new Error(reason)));
  }
}
