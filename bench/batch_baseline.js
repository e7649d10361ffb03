// What one might write in place of `rest batch`: a mental-drain long rest with all:heal, and no
// checks. Usage: node batch_baseline.js < requests.jsonl
'use strict';

function sleep(sheet, events) {
  const who = sheet.name;
  const change = (holder, key, to, field = key) => {
    if (holder[key] !== to) events.push({ type: 'change', who, field, from: holder[key], to });
    holder[key] = to;
  };
  const heal = (amount) => change(sheet, 'hp', Math.min(sheet.max_hp, sheet.hp + amount));
  const [[size, pool]] = Object.entries(sheet.hit_dice);
  const sides = Number(size.substring(1));
  const bonus = Math.floor(sheet.abilities.con / 2) - 5;

  heal(sides + bonus);
  change(sheet, 'drain', Math.max(0, sheet.drain - 2 * (1 + Math.ceil(sheet.level / 4))));
  for (const [name, resource] of Object.entries(sheet.resources)) {
    change(resource, 'left', resource.max, `resources.${name}`);
  }
  while (pool.left > 0 && sheet.hp < sheet.max_hp) {
    const face = Math.floor(Math.random() * sides) + 1;
    change(pool, 'left', pool.left - 1, `hit_dice.${size}`);
    events.push({ type: 'roll', who, dice: [{ sides, face }], total: face + bonus });
    heal(face + bonus);
  }
}

async function main() {
  let answers = [];
  const flush = () => {
    process.stdout.write(answers.join(''));
    answers = [];
  };
  for await (const line of require('readline').createInterface({ input: process.stdin })) {
    const { id, procedure, seed, party } = JSON.parse(line);
    const events = [];
    for (const sheet of party.characters) sleep(sheet, events);
    party.day += 1;
    answers.push(`${JSON.stringify({ id, procedure, seed, events, party })}\n`);
    if (answers.length === 100) flush();
  }
  flush();
}

main();
