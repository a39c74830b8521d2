import type { Connection, Value } from "./connection.js";

const ROWS = 64;

/** Inserts rows many to a statement, since a call into libsql costs more than a row does. */
export class BatchInsert {
  readonly #connection: Connection;
  readonly #columns: number;
  readonly #one: string;
  readonly #many: string;
  #values: Value[] = [];

  constructor(connection: Connection, table: string, columns: number) {
    const row = `(${Array(columns).fill("?").join()})`;
    this.#connection = connection;
    this.#columns = columns;
    this.#one = `INSERT INTO ${table} VALUES ${row}`;
    this.#many = this.#one + `,${row}`.repeat(ROWS - 1);
  }

  add(...row: Value[]): void {
    this.#values.push(...row);
    if (this.#values.length < ROWS * this.#columns) return;
    this.#connection.run(this.#many, this.#values);
    this.#values = [];
  }

  flush(): void {
    while (this.#values.length > 0) this.#connection.run(this.#one, this.#values.splice(0, this.#columns));
  }
}
