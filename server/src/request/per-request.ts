import type { Request } from "./request";

/** Computes a fact that several rules share once for each request. */
export function perRequest<T extends object>(compute: (request: Request) => T): (request: Request) => T {
  const facts = new WeakMap<Request, T>();
  return (request) => {
    const fact = facts.get(request) ?? compute(request);
    facts.set(request, fact);
    return fact;
  };
}
