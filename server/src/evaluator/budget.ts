export class OverBudget extends Error {}

/** Bounds the work on one file. A step is about one expression's evaluation. */
export class Budget {
  steps = 0;

  constructor(readonly limit: number) {}

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.limit) throw new OverBudget();
  }
}
