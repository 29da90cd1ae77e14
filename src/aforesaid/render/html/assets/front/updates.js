// The dialogue that a live conversation's updates add up to, with their merges applied.

const MOST_COMPARISONS = 1e6;

function gathered(turns, updates, model) {
  const all = (key) => updates.flatMap((update) => update[key]);
  const merged = new Map(all("merges").map((merge) => [merge.from, merge.into]));
  const final = (entity) => (merged.has(entity) ? final(merged.get(entity)) : entity);
  const position = new Map(all("mentions").map(({ id }, index) => [id, index]));
  const mentions = all("mentions").map((mention, id) => ({ ...mention, id, entity: final(mention.entity) }));
  const mentioned = new Set(mentions.map(({ entity }) => entity));
  const entities = [];
  for (const entity of all("entities").filter(({ id }) => mentioned.has(id))) {
    const members = [...new Set(entity.members.map(final))].filter(
      (member) => member !== entity.id && mentioned.has(member),
    );
    entities[entity.id] = { ...entity, members };
  }
  const result = regrouped({
    schema: 1,
    id: "Live conversation",
    model,
    meta: {},
    turns: turns.map((turn) => ({ ...turn, start_time: null, end_time: null, meta: {} })),
    mentions,
    entities: Array.from(entities, (entity) => entity ?? null),
    deixis: all("deixis").map((link) => ({ ...link, mention: position.get(link.mention) })),
    bridging: all("bridging")
      .filter((link) => position.has(link.anchor))
      .map((link) => ({ ...link, mention: position.get(link.mention), anchor: position.get(link.anchor) })),
    addressees: updates.map((update) => update.addressees ?? []),
  });
  const edits = updates.map((update, turn) => editsBetween(turns[turn].text, update.rewritten));
  return { result, edits, needs: updates.map((update) => update.needs_context) };
}

// An update has a turn's new text, and not its edits. These lie between the longest run of words common to both.
function editsBetween(text, rewritten) {
  if (text === rewritten) return [];
  const [old, fresh] = [text, rewritten].map((each) => each.match(/[\p{L}\p{N}]+|[^]/gu) ?? []);
  if (old.length * fresh.length > MOST_COMPARISONS) return [[0, lengthOf(text), rewritten]];
  const common = [...old, ""].map(() => new Uint16Array(fresh.length + 1));
  for (let a = old.length - 1; a >= 0; a--) {
    for (let b = fresh.length - 1; b >= 0; b--)
      common[a][b] = old[a] === fresh[b] ? common[a + 1][b + 1] + 1 : Math.max(common[a + 1][b], common[a][b + 1]);
  }
  const edits = [];
  for (let a = 0, b = 0, place = 0; a < old.length || b < fresh.length;) {
    if (old[a] === fresh[b]) {
      place += lengthOf(old[a++]);
      b++;
      continue;
    }
    if (edits.at(-1)?.[1] !== place) edits.push([place, place, ""]);
    if (a === old.length || (common[a][b + 1] >= common[a + 1][b] && b < fresh.length)) edits.at(-1)[2] += fresh[b++];
    else edits.at(-1)[1] = place += lengthOf(old[a++]);
  }
  return edits;
}
