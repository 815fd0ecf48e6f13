# Each formula is followed by phrases that mean the same, with " | " between them. They are model-labelled.
# Where a phrase has two readings, the formula is the one that is offered first.
- option: cost
  beside: {time: 10 days}
  same:
    2000: 2k gp | 2kgp | two thousand gold pieces | 2,000 g.p. | all your gold | 200 platinum
    3.5: 3 gold, 5 silver | 3gp and 5sp | three and a half gold
    10: a gold a day | 1gp/day | 1 gp daily | 5 gp per workweek | 1 gp per night | 1 gp for every day spent
    250: 50gp/level | 50 gp a level | 50 × your level | 50 gp of ink per level | 10 gp x level squared | 200 gp plus 10 per HD
    200: 10% of gold | ten percent of your wealth | a tenth of your money | 50 gp per level (max 200) | 100 gp per level above 3rd
    d4 * 100: 100-400 gp | 100–400gp | between 100 and 400 gold | 100gp-400gp | d4 hundred gp
    d4 * 10: 1-4 gp per day
    90: 100 gp less 10% | 75 gp + 20% | 75 gp * 120% | 9 gp (per day) | 18 gp every other day | 90 gp (not refunded)
    d8 * 50: 1d8x10 gp/level
    (2d6 + 3) / 10: 2d6+3 sp
    (d4 + 1) * 10: 1d4+1 x 10 gp
    25: 25 gp worth of herbs | 25 gp (materials) | 25 gp entry fee | 20 gp for food + 5 gp for drink | 25 gold each | 25gp deposit | 50% of 50gp | 5 gp materials + 2 gp/day
- option: cost
  beside: {kind: scrolls, time: 1 day}
  same:
    100: 50gp/spell level | 50 gp a level | 50gp x SL | 50 gp per rank | 50gp per spell-level | 25 gp x the square of the spell level | 10 gp x CL x SL
- option: time
  beside: {cost: 100 gp}
  same:
    4 days: 1 day per 25 gp | 1 day/25gp | a day for every 25 gold spent | 25 gp of progress per day | 1 day per 30 gp (round up) | four nights | 4 hours a day for 8 days
    10 days: a tenday | two work weeks | 1 workweek per 50 gp | 1 week, 3 days | 2 days/level | twice your level in days | 13 days minus Int mod
    12 hours: a day and a half | one and a half days | 1 day plus an afternoon | 11h30m
    (d4 + 1) * 5 days: 1d4+1 workweeks | 2-5 workweeks
- option: roll
  beside: {time: 1 day, fields: "arcana: 6; cha: 14; library use: 45"}
  same:
    d20 > 8: DC 15 Arcana | DC 20 Arcana minus your level | Arcana DC 15 | Arcana (DC 15) | Arcana 15+ | a DC 15 Intelligence (Arcana) check | Arcana +6 vs DC 15 | DC 13 + spell level Arcana | Knowledge (arcana) DC 15 | DC 15 Arcana or Religion | medium Arcana check | Arcana check (d20+6) vs DC 15 | d20+level DC 14 | DC 11 Cha save | 1d20+int vs 10+spell level | d20 + Intelligence >= 12 | need 9 on a d20 | 9+ on d20 | d20 beat 8 | DC 9 flat check
    2d20kh1 > 8: DC 15 Arcana with advantage | Arcana DC 15 (adv) | roll twice take the higher, DC 9 | best of 2d20, 9+
    80%: roll under INT | INT or less on d20 | INT x 5 | d100 under INT×5 | Int check (roll under) | 20% chance of failure | fails 20% of the time | 30% plus 10% per level | base 40%, +10%/level, max 80% | 01-80 on d100 | d20, fail on 1-4 | four in five | 1-in-5 chance of failure
    45%: Library Use roll | percentile under Library Use | d100 vs Library Use | 45 or less on d100
    d6 > 4: 1d6, 5+ | 5+ on d6 | d6, succeed on 5 or 6 | 1-2 on a d6 | 2-in-6 chance | 1 in 6, +1 per 3 levels
    2d6 > 4: 2d6+CHA, 7+ | roll+Cha, hit on a 7+ | 2d6 + 2, need 7 | 5 or better on 2d6
    4d6kh3 > 12: 4d6k3 >= 13 | 4d6d1, 13+ | 4d6 drop the lowest, need 13 | best three of 4d6, 13+
    5d6 count 5+ > 1: 5d6, 5+ is a success, need 2 | 5d6, difficulty 5, 2 successes | 5d6, two or more dice showing 5+ | level d6, hits on 5-6, 2 needed | 5d6, at least two 5+
    3d6 count 6 > 0: 3d6, any 6 | 3d6, at least one six | highest of 3d6 is 6
    d20 > 2: d20, natural 1-2 fails | Arcana DC 5, natural 1-2 fails | Arcana DC 5, nat 1 or 2 always fails | Arcana DC 5, fails on a natural 2 or less | d20 not less than 3 | d20 up to 18
    d20 > 18: Arcana DC 30, natural 19-20 succeeds | Arcana DC 30, nat 19+ always succeeds | d20, succeeds on a nat 19+
    d20 > 1: d20, anything but a 1 | Arcana DC 5, nat 1 always fails
- option: gain
  beside: {cost: 100 gp, time: 5 days, roll: d20 > 10}
  same:
    100 xp: xp same as what you paid | xp equal to gold spent | 1 xp per gp | XP = cost | as much xp as gold spent | 20 xp/day | 20 experience points for each level | xp for gold spent | the same in xp
    200: double your money | twice what you paid | 200% of the cost | the cost back plus 100 gp | money back + 100% | wages of 40 gp per day
    250: two hundred and fifty gp
    d6 * 10: between 10 and 60 gp
    roll: gp equal to the roll | check result in gp
    give 2 items Rations: two rations | 2x rations | rations x2 | 2 days of rations
    give item Silver ring; gain 50 xp: 1 silver ring, 50xp | 50 XP + a silver ring
    0: a new language | proficiency with one tool | “A useful friend”
    give 2 items Favours: 2 favours | two favours
    give item Rumour: 1 rumour
    (d4 * 5) gp: 1-4 gp per day
- option: fail
  beside: {cost: 100 gp, time: 5 days, roll: d20 > 10, gain: 60 gp}
  same:
    pay 50: spend 50gp on bandages | give 50 gp to the temple | fined 50 gp | 50 gp fine | -50 gp | lose half the materials | a thief takes 50 gp | robbed, 50 gp | costs an extra 50 gp
    gain 30: half pay | earn half | get 30% of the cost back | consolation prize of 30 gp | 30% refund | only 30 gp
    lose 1 week: takes an extra week | 7 days in jail
    nothing: materials are wasted | lose your stake | the time and money are wasted | take 1d6 damage
- option: results
  beside: {time: 1 day, roll: 2d6}
  same:
    "6 or less: pay 5; 7-9: gain 10; 10+: gain 20": "6-: -5gp, 7–9: 10 gp, 10+: 20 gp | miss: lose 5 gp; weak hit: 10 gp; strong hit: 20gp | on a 10+, gain 20 gp; on a 7-9, gain 10 gp; on a miss, pay 5 gp | 2-6 pay 5 gp; 7+ 10 gp; above 9: 20 gp | 2-6: Arrested. Pay 5 gp. 7 to 9: Win 10 gp. 10+: lucky night (+20 gp)"
    "2-6: pay 6; 7-12: gain 12": "2-6 lose 6 gp, 7-12 win 12 gp | 6 or less: spend 6gp on bandages; 12 or less: 12 gp"
    "2-6: nothing; 7: gain 36; 8-12: nothing": "odd: 12 gp; even: nothing"
    "2-11: nothing; 12: gain 100": "12: 100 gp | 12 -> 100 gp; otherwise: no luck"
- option: needs
  beside: {time: 1 day}
  same:
    level > 1: level 3+, any spell level | wizard only | level 5+ | 5th level | at least level 3 | lvl 3-6 | level 5 wizard | no fighters | casters only | Int 13+ | 1000 gp on hand | can cast 3rd level spells
    level < 1: clerics and druids only | level 6 or higher | under level 5 | non-wizards only | Intelligence of at least 17 | herbalism kit | trained in Crafting
- option: source
  beside: {kind: learning, time: 1 day}
  same:
    grimoire, scroll: spellbook or scroll | Scrolls, tomes | book/scroll
    teacher: a mentor | another wizard
- option: every
  beside: {cost: 1 gp per day}
  same:
    month: monthly | once a month | at the end of each month | 30 days
    2 weeks: every other week | fortnightly | every two weeks
- option: time
  beside: {cost: 120 gp}
  same:
    35 days: 10 workweeks minus INT modifier | 10 workweeks - int mod | ten workweeks, reduced by one workweek per point of Int bonus
    15 days: 1 workweek per 50 gp, rounded up | 1 workweek per level, max 3
- option: cost
  same:
    125: 250 gp minus 10% per level | 250 gp - 10% per level | 100 gp + 5% per level
- option: fail
  beside: {cost: 100 gp, roll: d20 > 10}
  same:
    gain 100: break even | refund | a full refund
    gain 150: win half again
    gain 50: you only pay half
    gain 1 xp: mark xp | no gold but 1 xp
- option: gain
  beside: {time: 1 day, roll: 5d6 count 5+}
  same:
    20 * roll: 20 gp for each success | 20 gp per hit
- option: roll
  same:
    85%: 15% minimum chance of failure
    2d6 > 5: 2d6 + 1, miss on 6-
- option: roll
  same:
    d20 > 9: D20+5 v 15 | d20 minimum 10
    5d10 count = 8 > 1: 5d10, count = 8, need 2
- option: cost
  same:
    100 gp: gp 100
- option: time
  same:
    2 weeks: during 2 weeks
- option: results
  beside: {time: 1 day, roll: d20}
  same:
    "1-9: nothing; 10-19: gain 10; 20: gain 100": "<10 nothing, 10-19 10gp, 20 100gp"
    "1-10: pay 20; 11-20: gain 30": "from 1 to 10: lose 20 gp; from 11 to 20: win 30 gp"
