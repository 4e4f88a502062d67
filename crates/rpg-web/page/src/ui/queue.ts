/** Runs jobs one after another, so that each sees what the one before it did. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  add<R>(job: () => Promise<R>): Promise<R> {
    const result = this.last.then(job);
    this.last = result.catch(() => undefined);
    return result;
  }
}
