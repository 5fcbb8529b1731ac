/** Puts each member into the group of each of its keys. */
export function groupBy<Member, Key>(
  members: Member[],
  keysOf: (member: Member) => Key[],
): Map<Key, [Member, ...Member[]]> {
  const groups = new Map<Key, [Member, ...Member[]]>();
  for (const member of members)
    for (const key of keysOf(member)) {
      const group = groups.get(key);
      if (group) group.push(member);
      else groups.set(key, [member]);
    }
  return groups;
}

/** One member for each key: the last, at the position of the first. */
export function distinctBy<Member>(members: Member[], keyOf: (member: Member) => unknown): Member[] {
  return [...new Map(members.map((member) => [keyOf(member), member])).values()];
}

export function isSameList<Member>(
  first: Member[],
  second: Member[],
  isSame: (one: Member, other: Member) => boolean = Object.is,
): boolean {
  return first.length === second.length && first.every((member, index) => isSame(member, second[index] as Member));
}
