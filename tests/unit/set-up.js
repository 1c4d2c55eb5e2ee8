// Node 20 lacks `Map.groupBy`, which every supported browser has.
Map.groupBy ??= (items, keyOf) => {
  const groups = new Map();
  [...items].forEach((item, at) => {
    const key = keyOf(item, at);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  });
  return groups;
};
