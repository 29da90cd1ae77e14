// What to ask a person about, and the answers to offer.

// The unchecked links and pronouns, the least confident first.
function doubtful(result) {
  const deictic = new Map(result.deixis.map((link) => [link.mention, link.confidence]));
  const isLink = ({ id, entity }) => entity !== null && (result.entities[entity].mentions[0] !== id || deictic.has(id));
  const confidence = (mention) => deictic.get(mention.id) ?? mention.confidence;
  const open = result.mentions.filter((mention) => !mention.checked && (isLink(mention) || isProForm(mention.text)));
  return open.sort((a, b) => confidence(a) - confidence(b) || inTextOrder(a, b)).map(({ id }) => id);
}

// The entities that a phrase may refer to besides its own. First come those that have a name, suit the phrase and
// were mentioned shortly before it.
function candidatesFor(result, phrase) {
  const word = phrase.text.toLowerCase();
  const suits = (entity) => {
    if (PERSONAL.has(word)) return Boolean(entity.speaker);
    return !entity.speaker && (!HUMAN.has(word) || (entity.type ?? "person") === "person");
  };
  const ranked = entitiesOf(result)
    .filter(({ id }) => id !== phrase.entity)
    .map((entity) => {
      const earlier = mentionsOf(result, entity).findLast(
        ({ turn, end }) => (turn - phrase.turn || end - phrase.start) <= 0,
      );
      return { entity, earlier, rank: 4 * !isNamed(entity) + 2 * !(earlier || entity.speaker) + !suits(entity) };
    });
  ranked.sort(
    (a, b) => a.rank - b.rank || !a.earlier - !b.earlier || (a.earlier ? inTextOrder(b.earlier, a.earlier) : 0),
  );
  return ranked.map(({ entity }) => entity);
}
