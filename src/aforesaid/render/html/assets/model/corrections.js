// What a person can do to a result. Each correction is plain JSON, and gives a new result that shares what it can.
// A referent, `to`, is {entity}, {speaker} for one who has no entity yet, {members} for a plural, "new" or "nothing".

const CORRECTIONS = {
  confirm: (result, { mention }) => withChecked(result, mention),

  move(result, { mention: id, to }) {
    const mention = result.mentions[id];
    if (to.members) return grouped(result, id, to.members);
    if (to === "nothing" ? mention.entity === null : to.entity === mention.entity) return withChecked(result, id);
    const entity = to === "nothing" ? null : (to.entity ?? result.entities.length);
    const kind = entity !== null ? "referring" : emptyKind(mention.text);
    const added = entity === result.entities.length ? [newEntity(entity, to.speaker ?? mention.text, to.speaker)] : [];
    const moved = regrouped({
      ...withChecked(result, id, { entity, kind }),
      entities: [...result.entities, ...added],
      deixis: result.deixis.filter((link) => link.mention !== id),
    });
    return tidied(moved, result, [mention.entity, entity], null);
  },

  mark(result, { span: [turn, start, end], to }) {
    const [id, text] = [result.mentions.length, cut(result.turns[turn].text, start, end)];
    const mention = { id, turn, start, end, text, kind: emptyKind(text), entity: null };
    return CORRECTIONS.move({ ...result, mentions: [...result.mentions, mention] }, { mention: id, to });
  },

  // It vouches for the join, and not for the links within either chain, which the person may not have read.
  merge(result, { entity, into }) {
    const [gone, kept] = [result.entities[entity], result.entities[into]];
    const firsts = [gone, kept].flatMap((each) => mentionsOf(result, each).slice(0, 1));
    const joins = [firsts[0], firsts.toSorted(inTextOrder).at(-1)];
    const checked = joins.reduce((before, { id }) => withChecked(before, id), result);
    const named = isNamed(kept) && (kept.speaker || !gone.speaker) ? kept : gone;
    const [type, speaker] = [kept.type ?? gone.type, kept.speaker ?? gone.speaker];
    const members = kept.members.length || speaker ? kept.members : gone.members;
    const merged = regrouped({
      ...checked,
      mentions: checked.mentions.map((mention) => (mention.entity === entity ? { ...mention, entity: into } : mention)),
      entities: result.entities.with(into, { ...gone, ...kept, name: named.name, type, speaker, members }),
    });
    return tidied(merged, result, [entity], into);
  },

  rename: (result, { entity, name }) => ({
    ...result,
    entities: result.entities.with(entity, { ...result.entities[entity], name }),
  }),
};

const emptyKind = (text) => (/^(it|there)$/i.test(text) ? "expletive" : "other");
const corrected = (result, correction) => CORRECTIONS[correction.type](result, correction);

function withChecked(result, id, changes = {}) {
  return {
    ...result,
    mentions: result.mentions.with(id, { ...result.mentions[id], ...changes, confidence: 1, checked: true }),
  };
}

// The mention's entity takes these members if it is a plural or has no name. Otherwise the mention leaves it first.
function grouped(result, id, members) {
  const own = result.entities[result.mentions[id].entity];
  const stays = own && !members.includes(own.id) && (own.members.length || !isNamed(own));
  const moved = stays ? withChecked(result, id) : CORRECTIONS.move(result, { mention: id, to: "new" });
  const plural = moved.entities[moved.mentions[id].entity];
  const names = members.filter((member) => moved.entities[member]).map((member) => moved.entities[member].name);
  const name = names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : plural.name;
  return tidied({ ...moved, entities: moved.entities.with(plural.id, { ...plural, name, members }) }, moved, [], null);
}

// Mend what hung on the `touched` entities. One that lost its last mention goes, and in plurals `heir` takes its place.
function tidied(result, before, touched, heir) {
  const entities = [...result.entities];
  for (const id of touched.filter((each) => each !== null)) {
    entities[id] = entities[id].mentions.length
      ? { ...entities[id], name: fittingName(result, before, entities[id]) }
      : null;
  }
  const contains = (id, sought, seen = new Set()) =>
    id === sought ||
    (!seen.has(id) && seen.add(id) && entities[id]?.members.some((member) => contains(member, sought, seen)));
  for (const plural of entities.filter((entity) => entity?.members.length)) {
    const heirs = plural.members.map((member) => (entities[member] ? member : heir));
    const members = [...new Set(heirs)].filter((member) => member !== null && !contains(member, plural.id));
    if (String(members) === String(plural.members)) continue;
    const isUndone = members.length < Math.min(plural.members.length, 2);
    entities[plural.id] = isUndone
      ? { ...plural, name: bestName(result, plural), members: [] }
      : { ...plural, members };
  }
  const entityOf = (source, id) => source.mentions[id].entity;
  const holds = (source, { mention, anchor }) =>
    new Set([null, entityOf(source, mention), entityOf(source, anchor)]).size === 3;
  return {
    ...result,
    entities,
    bridging: result.bridging.filter((link) => holds(result, link) || !holds(before, link)),
  };
}

// An entity keeps no name that only a mention which left gave it, and takes a real one in place of a pronoun.
function fittingName(result, before, entity) {
  const isSaid = (source) =>
    source.mentions.some(({ entity: id, text }) => id === entity.id && text.includes(entity.name));
  return !isNamed(entity) || (isSaid(before) && !isSaid(result)) ? bestName(result, entity) : entity.name;
}

function bestName(result, entity) {
  const texts = mentionsOf(result, entity).map(({ text }) => text);
  return entity.speaker ? entity.name : (texts.find((text) => !isProForm(text)) ?? texts[0] ?? entity.name);
}
