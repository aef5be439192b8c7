/** Remembers the last few answers, but no failure. */
export class Recent<Value> {
  readonly #values = new Map<string, Promise<Value>>();
  readonly #limit: number;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get(question: unknown, make: () => Promise<Value>): Promise<Value> {
    const key = JSON.stringify(question);
    const value = this.#values.get(key) ?? make();
    this.#values.delete(key);
    const [oldest] = this.#values.keys();
    if (oldest && this.#values.size >= this.#limit) this.#values.delete(oldest);
    this.#values.set(key, value);
    value.catch(() => this.#values.delete(key));
    return value;
  }
}
