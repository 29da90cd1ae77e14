// A result as the page holds it. Ids are positions, as in its JSON, but they last: new mentions and entities come at
// the end, and an entity that is gone leaves null. `assembled` puts all in order again, as core/assembly.py does.

const spanOf = ({ turn, start, end }) => [turn, start, end];
const bySpan = (a, b) => a[0] - b[0] || a[1] - b[1] || b[2] - a[2];
const inTextOrder = (a, b) => a.turn - b.turn || a.start - b.start || b.end - a.end;
const isProForm = (text) => PRO_FORMS.has(text.toLowerCase().replace("’", "'"));
const isNamed = (entity) => Boolean(entity.speaker) || !isProForm(entity.name);
const speakersOf = (turns) => [...new Set(turns.map((turn) => turn.speaker).filter(Boolean))];
const entitiesOf = (result) => result.entities.filter(Boolean);
const mentionsOf = (result, entity) => entity.mentions.map((id) => result.mentions[id]);
const newEntity = (id, name, speaker = null) => ({
  id,
  name,
  type: speaker && "person",
  speaker,
  mentions: [],
  members: [],
});

// The same result, with each entity's `mentions` made to agree with the mentions' `entity`.
function regrouped(result) {
  const chains = Map.groupBy(result.mentions.toSorted(inTextOrder), (mention) => mention.entity);
  const entities = result.entities.map(
    (entity) => entity && { ...entity, mentions: chains.get(entity.id)?.map(({ id }) => id) ?? [] },
  );
  return { ...result, entities };
}

function assembled(result) {
  const mentions = result.mentions.toSorted(inTextOrder);
  const position = new Map(mentions.map(({ id }, index) => [id, index]));
  const first = (entity) => position.get(entity.mentions[0]) ?? mentions.length;
  const entities = entitiesOf(result).sort((a, b) => first(a) - first(b));
  const number = new Map(entities.map(({ id }, index) => [id, index]));
  const byMention = (a, b) => a.mention - b.mention;
  return {
    ...result,
    mentions: mentions.map((mention, id) => ({ ...mention, id, entity: number.get(mention.entity) ?? null })),
    entities: entities.map((entity, id) => ({
      ...entity,
      id,
      mentions: entity.mentions.map((mention) => position.get(mention)),
      members: entity.members
        .filter((member) => number.has(member))
        .map((member) => number.get(member))
        .sort((a, b) => a - b),
    })),
    deixis: result.deixis.map((link) => ({ ...link, mention: position.get(link.mention) })).sort(byMention),
    bridging: result.bridging
      .map((link) => ({ ...link, mention: position.get(link.mention), anchor: position.get(link.anchor) }))
      .sort(byMention),
  };
}
