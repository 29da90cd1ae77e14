// Who said a turn, to whom and when.

// Such as "AL" for "Ana Lima", and "12" for "SPEAKER_12".
function initialsOf(speaker) {
  const words = speaker.match(/\p{L}+|\d+/gu) ?? [speaker];
  if (/^\d{1,3}$/.test(words.at(-1))) return words.at(-1);
  return words
    .slice(0, 2)
    .map((word) => cut(word, 0, 1))
    .join("")
    .toUpperCase();
}

// A chat's date or time of day as it was written, or else the time since the start.
function timeOf({ meta, start_time: seconds }) {
  if (typeof meta?.time === "string") return shortened(meta.time);
  if (!Number.isFinite(seconds)) return "";
  const whole = Math.floor(Math.abs(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${seconds < 0 ? "−" : ""}${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}

// Between two people it goes without saying.
function addresseesOf(dialogue, turn, speakers) {
  const labels = dialogue.addressees?.[turn] ?? [];
  const others = speakers.filter((speaker) => speaker !== dialogue.turns[turn].speaker);
  const isAll = others.every((speaker) => labels.includes(speaker));
  if (!labels.length || (isAll && labels.length === 1)) return "";
  return `to ${isAll && others.length > 1 ? "everyone" : shortened(labels.join(", "))}`;
}
