// What one might write in place of `rest odds`: twenty Ashkrim camps in risky hills, with everyone
// foraging, for a party without rangers. Usage: node odds_baseline.js PARTY TRIALS
'use strict';

const party = JSON.parse(require('fs').readFileSync(process.argv[2], 'utf8'));
const trials = Number(process.argv[3]);
const d = (sides) => Math.floor(Math.random() * sides) + 1;

class Trekker {
  constructor(sheet) {
    this.hp = sheet.hp;
    this.most = sheet.max_hp;
    this.mending = Number(sheet.hit_dice.substring(1)) / 2;
    this.hardyDays = sheet.abilities.con;
    this.con = sheet.abilities.con;
    this.survival = sheet.skills.survival;
    this.fatigue = 0;
  }

  get bonus() { return Math.min(4, Math.max(-4, Math.floor(this.con / 2) - 5)); }

  passes(bonus, dc) { return d(20) + bonus - Math.min(this.fatigue, 5) >= dc; }

  sleep(fed, alarms) {
    let sound = fed;
    for (let alarm = 0; sound && alarm < alarms; alarm++) sound = this.passes(this.bonus, 12 + alarm);
    this.fatigue = sound ? 0 : Math.min(this.fatigue + 1, 6);
    if (sound) this.hp = Math.min(this.most, this.hp + this.mending + Math.max(this.bonus, 0));
  }
}

function walk(band) {
  let food = party.stock.ration;
  for (let day = 1; day <= 20; day++) {
    for (const one of band) {
      if (one.con > 0 && day > one.hardyDays && !one.passes(one.bonus, 12)) one.con -= 1;
      if (one.con > 0 && one.fatigue < 6 && one.passes(one.survival, 15)) food += d(4);
    }
    const alarms = (d(6) === 1) + (d(6) === 1) + (d(6) === 1) + (d(6) === 1);
    for (const one of band) {
      if (one.con === 0) continue;
      one.sleep(food > 0, alarms);
      food = Math.max(0, food - 1);
    }
  }
}

const sums = party.characters.map(() => ({ hp: 0, fatigue: 0, dead: 0 }));
for (let trial = 0; trial < trials; trial++) {
  const band = party.characters.map((sheet) => new Trekker(sheet));
  walk(band);
  band.forEach((one, index) => {
    sums[index].hp += one.hp;
    sums[index].fatigue += one.fatigue;
    sums[index].dead += one.con === 0 ? 1 : 0;
  });
}
console.log(JSON.stringify(sums, (key, value) => (typeof value === 'number' ? value / trials : value)));
