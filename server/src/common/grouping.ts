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
