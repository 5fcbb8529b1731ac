/** Overrides that take every `ANTHROPIC_*` variable out of a child's environment: Node drops undefined ones. */
export function anthropicVariablesUnset(environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const names = Object.keys(environment).filter((name) => /^ANTHROPIC_/i.test(name));
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
