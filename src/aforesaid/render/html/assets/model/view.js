// What the page shows of a result: its phrases, their chains and links, and the list beside them. The shapes are those
// of view.py, in which a comparison comes ready made. Phrases keep the ids of mentions, and chains those of entities.

const COLOURS = 10; // the classes c0 to c9 of the styles
const LISTED_WORDINGS = 5;
const [DEIXIS_SIGN, BRIDGE_SIGN, EMPTY_SIGN] = ["↑", "◇", "∅"];
const EMPTY_KINDS = {
  predicate: "It describes, and refers to nothing itself.",
  quantifier: "It counts, and refers to no one thing.",
  coordination: "It is a list, whose parts refer.",
};

const colour = (number) => `c${number % COLOURS}`;

function viewOf(result, numbers) {
  const links = linksOf(result);
  const looks = looksOf(result, links, numbers);
  const deictic = new Map(result.deixis.map((link) => [link.mention, link.confidence]));
  const phrases = result.mentions.map((mention) => {
    const own = links.get(mention.id) ?? [];
    const sure = result.model && `The model is ${percent(deictic.get(mention.id) ?? mention.confidence)} sure`;
    const common = {
      span: spanOf(mention),
      text: mention.text,
      chain: mention.entity,
      links: own,
      checked: mention.checked,
      note: mention.checked ? "✓ Checked" : sure,
    };
    if (mention.entity === null) {
      const isEmpty = !(mention.kind in EMPTY_KINDS) && (mention.checked || isProForm(mention.text));
      const sign = signOf(own) || (isEmpty ? EMPTY_SIGN : "");
      return {
        ...common,
        style: "plain",
        sign,
        quiet: !sign,
        about: own.length ? "" : (EMPTY_KINDS[mention.kind] ?? "It refers to nothing."),
      };
    }
    const { style, sign } = looks[mention.entity];
    const manner = result.entities[mention.entity].speaker ? " voice" : sign === BRIDGE_SIGN ? " leaning" : "";
    return { ...common, style: style + manner, sign, quiet: !sign && !mention.checked };
  });
  const chains = result.entities.map((entity) => entity && chainOf(result, entity, looks[entity.id]));
  const listed = entitiesOf(result).filter((entity) => entity.mentions.length);
  const rows = listed.map((entity) => rowOf(result, entity, chains[entity.id], links.get(entity.mentions[0])?.[0]));
  const speakers = speakersOf(result.turns);
  return {
    dialogue: result,
    summary: [
      counted(result.turns.length, "turn"),
      speakers.length && counted(speakers.length, "speaker"),
      result.model,
    ],
    phrases,
    chains,
    rows: rows.sort(
      (a, b) => a.quiet - b.quiet || b.phrases.length - a.phrases.length || !Number(a.sign) - !Number(b.sign),
    ),
    voices: new Map(
      listed.filter((entity) => entity.speaker).map((entity) => [entity.speaker, looks[entity.id].style]),
    ),
  };
}

// By mention, what a chain cannot say: discourse deixis, a plural's members, and bridging.
function linksOf(result) {
  const links = new Map();
  const add = (id, kind, label, quote, targets) =>
    links.set(id, [...(links.get(id) ?? []), { kind, label, quote, targets: targets.map(spanOf) }]);
  for (const { mention, antecedent } of result.deixis) {
    add(mention, "deixis", "Stands for", quoted(antecedent.map(({ text }) => text).join(" ")), antecedent);
  }
  for (const plural of entitiesOf(result).filter((entity) => entity.members.length)) {
    const members = plural.members.map((member) => result.entities[member]);
    const chains = members.map((member) => mentionsOf(result, member));
    for (const mention of mentionsOf(result, plural)) {
      const nearest = chains.flatMap(
        (chain) => chain.findLast((other) => inTextOrder(other, mention) < 0) ?? chain.slice(0, 1),
      );
      add(mention.id, "member", "Made of", members.map(({ name }) => name).join(" + "), nearest);
    }
  }
  for (const { mention, anchor: id, relation } of result.bridging) {
    const anchor = result.mentions[id];
    add(
      mention,
      "anchor",
      "Goes with",
      quoted(result.entities[anchor.entity]?.name ?? anchor.text) + (relation ? ` (${relation})` : ""),
      [anchor],
    );
  }
  return links;
}

const signOf = (links) => (!links.length ? "" : links[0].kind === "deixis" ? DEIXIS_SIGN : BRIDGE_SIGN);

// By entity, its style and sign. Numbers start as those of the terminal's text, and a new chain takes the next.
function looksOf(result, links, numbers) {
  const members = new Set(entitiesOf(result).flatMap((entity) => entity.members));
  const looks = result.entities.map((entity) => {
    if (!entity) return null;
    if (entity.mentions.length > 1 || entity.members.length || entity.speaker || members.has(entity.id)) {
      if (!numbers.has(entity.id)) numbers.set(entity.id, numbers.size + 1);
      return { style: colour(numbers.get(entity.id) - 1), sign: String(numbers.get(entity.id)) };
    }
    const sign = signOf(links.get(entity.mentions[0]) ?? []);
    return { style: sign === DEIXIS_SIGN ? colour(entity.id) : "plain", sign };
  });
  for (const bridge of result.bridging) {
    const [own, anchor] = [bridge.mention, bridge.anchor].map((id) => looks[result.mentions[id].entity]);
    if (own?.style === "plain" && anchor) own.style = anchor.style;
  }
  return looks;
}

function chainOf(result, entity, { style, sign }) {
  const spellings = new Map([[entity.name.toLowerCase(), entity.name]]);
  for (const { text } of mentionsOf(result, entity))
    if (!spellings.has(text.toLowerCase())) spellings.set(text.toLowerCase(), text);
  const about = !entity.speaker
    ? entity.type
    : entity.speaker === entity.name
      ? "speaker"
      : `speaker ${entity.speaker}`;
  return {
    name: entity.name,
    style,
    sign,
    phrases: entity.mentions,
    about,
    wordings: [...spellings.values()].slice(1),
    unnamed: !isNamed(entity),
  };
}

// A row is never titled with a bare pronoun. Things that were never named are as quiet as those said once.
function rowOf(result, entity, chain, link) {
  const called = chain.wordings.length && `called ${chain.wordings.slice(0, LISTED_WORDINGS).map(quoted).join(", ")}`;
  const row = { title: chain.name, style: chain.style, sign: chain.sign, phrases: chain.phrases, quiet: !chain.sign };
  if (!chain.unnamed)
    return { ...row, detail: dotted(link && `${link.label.toLowerCase()} ${link.quote}`, called) || chain.about };
  if (link && link.kind !== "anchor") return { ...row, title: link.quote, detail: `called ${quoted(chain.name)}` };
  return {
    ...row,
    title: `${quoted(chain.name)} in turn ${result.mentions[entity.mentions[0]].turn + 1}`,
    detail: "never named",
    quiet: true,
  };
}
