// What each turn's rewrite rests on: its pronouns, and all that has been said of their entities by then. A correction
// outdates just the rewrites whose grounds it changes, and the service needs only the turns that those grounds are in.

const isSure = ({ checked, confidence }) => Boolean(checked) || confidence >= MIN_CONFIDENCE;

function pointersOf(result) {
  const deictic = new Set(result.deixis.map((link) => link.mention));
  const points = (words) => THIRD.has(words.join(" ")) || DEMONSTRATIVE.has(words[0]);
  return result.mentions.filter((mention) => {
    const isLinked = mention.entity !== null && isSure(mention) && (mention.checked || !deictic.has(mention.id));
    return isLinked && points(mention.text.toLowerCase().split(/\s+/));
  });
}

// Those that bear on what an entity is called: its full phrases, and the checked pronouns before the first of them.
function tellingMentions(result, entity) {
  const chain = entity.speaker ? [] : mentionsOf(result, entity);
  const described = chain.findIndex(({ text }) => !isProForm(text));
  return chain.filter(({ text, checked }, at) => !isProForm(text) || (checked && (at < described || described < 0)));
}

// For a mention, the pronouns inside it, such as the owner of "her shop".
function ownerFinder(result) {
  const pronouns = Map.groupBy(
    result.mentions.filter(({ entity, text }) => entity !== null && isProForm(text)),
    ({ turn }) => turn,
  );
  return ({ turn, start, end }) =>
    (pronouns.get(turn) ?? []).filter((inner) => start <= inner.start && inner.end <= end);
}

// A text for each turn. `known` gives equal grounds equal short keys.
function groundsOf(result, known) {
  const keyOf = (...parts) => {
    const text = JSON.stringify(parts);
    return known.get(text) ?? known.set(text, known.size + 1).get(text);
  };
  const said = new Map();
  const aboutEntity = (id, depth = 0) => {
    const entity = result.entities[id];
    if (entity.speaker) return keyOf(entity.speaker, entity.name);
    const members = depth < 3 ? entity.members.map((member) => aboutEntity(member, depth + 1)) : [];
    return keyOf(entity.name, said.get(id), members);
  };
  const ownersOf = ownerFinder(result);
  const byTurn = (mentions) => Map.groupBy(mentions.toSorted(inTextOrder), ({ turn }) => turn);
  const phrases = byTurn(entitiesOf(result).flatMap((entity) => tellingMentions(result, entity)));
  const pointers = byTurn(pointersOf(result));
  return result.turns.map((_, turn) => {
    for (const phrase of phrases.get(turn) ?? []) {
      const owners = ownersOf(phrase)
        .filter(isSure)
        .map(({ entity }) => aboutEntity(entity));
      said.set(phrase.entity, keyOf(said.get(phrase.entity), spanOf(phrase), isSure(phrase), owners));
    }
    const isVouched = ({ checked, entity }) => Boolean(checked) && result.entities[entity].members.length > 0;
    return (pointers.get(turn) ?? [])
      .map((each) => keyOf(each.start, aboutEntity(each.entity), isVouched(each)))
      .join();
  });
}

// A small result that rewrites these turns as the whole one would. The turns that do not matter to them are blank.
function excerptFor(result, turns) {
  const kept = new Set(turns);
  const ownersOf = ownerFinder(result);
  const wanted = new Set(
    pointersOf(result)
      .filter(({ turn }) => kept.has(turn))
      .map(({ entity }) => entity),
  );
  for (const id of wanted) {
    const entity = result.entities[id];
    entity.members.forEach((member) => wanted.add(member));
    for (const mention of [...mentionsOf(result, entity).slice(0, 1), ...tellingMentions(result, entity)]) {
      kept.add(mention.turn);
      ownersOf(mention).forEach((owner) => wanted.add(owner.entity));
    }
  }
  const isKept = (id) => kept.has(result.mentions[id].turn);
  const deixis = result.deixis.filter((link) => isKept(link.mention));
  const shown = new Set([...kept, ...deixis.flatMap((link) => link.antecedent.map(({ turn }) => turn))]);
  const part = (entity) => ({ ...entity, mentions: entity.mentions.filter(isKept) });
  return assembled({
    ...result,
    meta: {},
    turns: result.turns.map(({ speaker, text }, turn) => ({ speaker, text: shown.has(turn) ? text : "" })),
    mentions: result.mentions.filter(({ id }) => isKept(id)),
    entities: entitiesOf(result)
      .map(part)
      .filter((entity) => entity.mentions.length || wanted.has(entity.id)),
    deixis,
    bridging: [],
  });
}
