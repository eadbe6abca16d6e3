/** Stops a callback from being called again. */
export type Unsubscribe = () => void;

/** Callbacks that may come and go while they are being called, and that cannot stop each other. */
export class Listeners<T = void> {
  private callbacks: readonly ((value: T) => void)[] = [];

  get empty(): boolean {
    return this.callbacks.length === 0;
  }

  add(callback: (value: T) => void): Unsubscribe {
    this.callbacks = [...this.callbacks, callback];
    return () => {
      this.callbacks = this.callbacks.filter((other) => other !== callback);
    };
  }

  call(value: T): void {
    for (let i = 0, due = this.callbacks; i < due.length; i++) {
      try {
        due[i]?.(value);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
