# Pathfinder, second edition. The figures are from Player Core (ORC License) and the Core Rulebook (Open Game
# License 1.0a), by Paizo Inc. The sentences are ours. docs/games/pf-2.md has the credit and our rulings.
format: 1
name: Pathfinder second edition
description: Pathfinder second edition, with four degrees of success, Craft and Earn Income
first_steps:
  - Roll a found spellbook or scroll with /item roll, or add a teacher with /teacher add. Players use /learn start.
  - Living costs are off. To charge them each week, turn upkeep on with /campaign rules.
coins: {gp: 1, pp: 10, sp: 0.1, cp: 0.01}
castable: spell_ranks[level]
spell_list: spell_lists[tradition]
free_spells:
  - count: if(keeps_a_book, free_spells, 0)
  - count: if(keeps_a_book and curriculum and spell_ranks[level] > spell_ranks[max(1, level - 1)], curriculum_spells, 0)
# Only the first spells of other classes are offered, at any level.
first_spells:
  - count: if(keeps_a_book, 10, class = bard, 5, 0)
    highest: 0
  - count: if(keeps_a_book, 5 + 2 * curriculum, class = bard, 2, 0)
    lowest: 1
    highest: 1
spellbook:
  when: keeps_a_book
  pages: book_spells
found_book: {cantrips: 10, first: 5, gained: free_spells}

fields:
  class: {default: wizard}
  arcana: {label: Arcana bonus, default: 0, casters_only: yes}
  tradition:
    choices: [arcane, divine, occult, primal]
    default: if(class in (animist, champion, cleric, oracle), divine, class in (bard, psychic), occult, class = druid, primal, arcane)
    casters_only: yes
  tradition_bonus: {label: Tradition skill bonus, default: arcana, casters_only: yes}
  tradition_trained: {label: Trained in their tradition's skill, default: yes, casters_only: yes}
  curriculum: {label: School curriculum, default: no, casters_only: yes}
  magical_crafting: {label: Magical Crafting, default: yes, casters_only: yes}
  crafting: {label: Crafting bonus, default: 0}
  crafting_rank: {label: Crafting rank, choices: &ranks [untrained, trained, expert, master, legendary], default: trained}
  lore: {label: Lore bonus, default: 0}
  lore_rank: {label: Lore rank, choices: *ranks, default: trained}
  performance: {label: Performance bonus, default: 0}
  performance_rank: {label: Performance rank, choices: *ranks, default: trained}
  lifestyle: {choices: [subsistence, comfortable, fine, extravagant], default: comfortable}
  agreed_level: {label: Agreed item level, per: item, min: -1, max: 20, default: -1}
  agreed_rarity: {label: Item rarity, per: item, choices: &rarities [common, uncommon, rare, unique], default: common}

spell_fields:
  rarity: {choices: *rarities, default: common}

values:
  keeps_a_book: class not in (animist, barbarian, bard, champion, cleric, druid, fighter, monk, oracle, psychic, rogue, sorcerer, summoner)
  free_spells: 2
  curriculum_spells: 1
  book_spells: 100
  blank_book: 1 gp
  critical_margin: 10
  learn_time: 1 hour
  critical_share: 1 / 2
  craft_materials: 1 / 2
  craft_time: 2 days
  craft_time_with_formula: 1 day
  ruined_share: 1 / 10
  batch_size: 4
  usual_job_days: 7
  retraining_time: 1 week
  upkeep: no
  formula_copy_time: 1 hour

tables:
  spell_ranks: {1-2: 1, 3-4: 2, 5-6: 3, 7-8: 4, 9-10: 5, 11-12: 6, 13-14: 7, 15-16: 8, 17-18: 9, 19+: 10}
  spell_lists: {arcane: arcane / wizard, divine: divine / cleric, occult: occult / bard, primal: primal / druid}
  learn_price: [2, 6, 16, 36, 70, 140, 300, 650, 1500, 7000]
  learn_dc: [15, 18, 20, 23, 26, 28, 31, 34, 36, 41]
  scroll_price: [4, 12, 30, 70, 150, 300, 600, 1300, 3000, 8000]
  rarity_dc: {common: 0, uncommon: 2, rare: 5, unique: 10}
  highest_item: {untrained: -1, trained: 8, expert: 8, master: 16, legendary: 20}
  level_dc:
    {0: 14, 1: 15, 2: 16, 3: 18, 4: 19, 5: 20, 6: 22, 7: 23, 8: 24, 9: 26, 10: 27,
     11: 28, 12: 30, 13: 31, 14: 32, 15: 34, 16: 35, 17: 36, 18: 38, 19: 39, 20: 40}
  failed_income:
    {0: 0.01, 1: 0.02, 2: 0.04, 3: 0.08, 4: 0.1, 5: 0.2, 6: 0.3, 7: 0.4, 8: 0.5, 9: 0.6, 10: 0.7,
     11: 0.8, 12: 0.9, 13: 1, 14: 1.5, 15: 2, 16: 2.5, 17: 3, 18: 4, 19: 6, 20: 8}
  income:
    trained:
      {0: 0.05, 1: 0.2, 2: 0.3, 3: 0.5, 4: 0.7, 5: 0.9, 6: 1.5, 7: 2, 8: 2.5, 9: 3, 10: 4,
       11: 5, 12: 6, 13: 7, 14: 8, 15: 10, 16: 13, 17: 15, 18: 20, 19: 30, 20: 40, 21: 50}
    expert:
      {0: 0.05, 1: 0.2, 2: 0.3, 3: 0.5, 4: 0.8, 5: 1, 6: 2, 7: 2.5, 8: 3, 9: 4, 10: 5,
       11: 6, 12: 8, 13: 10, 14: 15, 15: 20, 16: 25, 17: 30, 18: 45, 19: 60, 20: 75, 21: 90}
    master:
      {0: 0.05, 1: 0.2, 2: 0.3, 3: 0.5, 4: 0.8, 5: 1, 6: 2, 7: 2.5, 8: 3, 9: 4, 10: 6,
       11: 8, 12: 10, 13: 15, 14: 20, 15: 28, 16: 36, 17: 45, 18: 70, 19: 100, 20: 150, 21: 175}
    legendary:
      {0: 0.05, 1: 0.2, 2: 0.3, 3: 0.5, 4: 0.8, 5: 1, 6: 2, 7: 2.5, 8: 3, 9: 4, 10: 6,
       11: 8, 12: 10, 13: 15, 14: 20, 15: 28, 16: 40, 17: 55, 18: 90, 19: 130, 20: 200, 21: 300}
    untrained: {0+: 0}
  living: {subsistence: 4 sp, comfortable: 1 gp, fine: 30 gp, extravagant: 100 gp}
  formula_price:
    {0: 0.5, 1: 1, 2: 2, 3: 3, 4: 5, 5: 8, 6: 13, 7: 18, 8: 25, 9: 35, 10: 50,
     11: 70, 12: 100, 13: 150, 14: 225, 15: 325, 16: 500, 17: 750, 18: 1200, 19: 2000, 20: 3500}

notes:
  keeps_a_book: "Ruling: who has a spellbook and free spells. Any class that isn't named here does."
  free_spells: The free spells of each new level.
  curriculum_spells: The further free spells that a school curriculum gives with each new rank.
  book_spells: How many spells a spellbook holds.
  blank_book: The price of a blank spellbook.
  critical_margin: A check that passes or misses by this much or more is critical.
  learn_time: The time to learn a spell, for each of its ranks.
  critical_share: The share of a spell's price that a critical success or a critical failure costs.
  craft_materials: The share of an item's price that is supplied before the work.
  craft_time: The work before a Crafting check. It was 4 days before the remaster.
  craft_time_with_formula: The same, with the item's formula. It too was 4 days before the remaster.
  ruined_share: The share of the materials that a critical failure ruins.
  batch_size: The most scrolls or other consumables that are crafted at once.
  usual_job_days: The days that a job lasts, unless the player names another length.
  retraining_time: The time to retrain a feat.
  upkeep: Whether living costs are charged each week.
  spell_ranks: The highest rank of spell that a character casts, by their level.
  spell_lists: The names under which the catalogue may list each tradition's spells.
  learn_price: The price of learning a spell in gp, by its rank. A cantrip counts as rank 1.
  learn_dc: The DC to learn a spell, by its rank. A cantrip counts as rank 1.
  scroll_price: The price of a scroll in gp, by its spell's rank.
  rarity_dc: What a spell's or an item's rarity adds to a DC.
  highest_item: The highest level of item that each rank in Crafting can make.
  level_dc: The DC of an item or a task, by its level.
  failed_income: A day's pay in gp after a failed check, by the task's level.
  income: A day's pay in gp, by rank and level. Level 21 stands for a critical success at level 20.
  living: The cost of a week, by lifestyle.
  formula_copy_time: How long copying a formula into a formula book takes.
  formula_price: The price of a common formula in gp, by its item's level.

activities:
  - name: Learn a Spell
    kind: learning
    description: You must hold the full price. What you pay depends on the roll.
    from: [grimoire, scroll, teacher]
    needs:
      - if: tradition_trained
        else: "{character} isn't trained in their tradition's skill. If they are, change tradition_trained with /wizard set."
      - if: spell.is_on_list
        else: "{spell} isn't of {character}'s tradition. If it should be, change tradition with /wizard set."
      - if: spell.level <= castable
        else: "{character} casts up to rank {castable}, and this spell is of rank {spell.level}. Come back after /wizard levelup."
      - if: free_pages >= spell.pages
        else: "{character} has no spellbook with room for {spell}. Get one with /grimoire commission."
    steps:
      - name: Study
        remember:
          rank: max(1, spell.level)
          price: learn_price[rank]
        needs:
          - if: money >= price + teacher.fee
            else: "{character} must hold {price + teacher.fee} gp to try, and has {money} gp."
        cost: teacher.fee
        time: learn_time * rank
      - name: The check
        needs:
          - if: money >= price
            else: "{character} must hold {price} gp to make the check, and has {money} gp."
        roll: d20 + tradition_bonus >= learn_dc[rank] + rarity_dc[spell.rarity]
        degrees: &degrees {by: critical_margin, up: 20, down: 1}
        bands:
          critical success: {name: Critical success., then: [pay price * critical_share, succeed]}
          success: {name: Success., then: [pay price, succeed]}
          failure: {name: Failure., then: close until next level}
          critical failure: {name: Critical failure., then: [pay price * critical_share, close until next level]}

  - name: Scroll crafting
    kind: scrolls
    description: Supply a part of the price and roll. After a success, pay the rest or work some of it off.
    needs:
      - if: magical_crafting
        else: "That takes the Magical Crafting feat. If {character} has it, change magical_crafting with /wizard set."
      - if: spell.level >= 1
        else: No scroll holds a cantrip. Choose another spell.
      - if: spell.level <= castable and 2 * spell.level - 1 <= level
        else: "A scroll of {spell} is an item of level {2 * spell.level - 1}, which is beyond {character}. Choose a lesser spell."
      - if: 2 * spell.level - 1 <= highest_item[crafting_rank]
        else: "A scroll of {spell} is an item of level {2 * spell.level - 1}, too high for one who is {crafting_rank} in Crafting. If that is wrong, change crafting_rank with /wizard set."
    steps:
      - ask:
          batch: {question: How many scrolls?, min: 1, max: batch_size, default: 1}
          formula: &formula {question: Do you have the formula?, default: yes}
        remember:
          price: batch * scroll_price[spell.level]
          item_dc: level_dc[2 * spell.level - 1] + rarity_dc[spell.rarity]
      - &crafting_check
        name: Crafting check
        cost: ceil(price * craft_materials, 1 cp)
        time: if(formula, craft_time_with_formula, craft_time)
        roll: d20 + crafting >= item_dc
        degrees: *degrees
        bands:
          critical success: {name: Critical success., then: "remember daily as income[crafting_rank, min(level, 20) + 1]"}
          success: {name: Success., then: "remember daily as income[crafting_rank, min(level, 20)]"}
          failure: {name: Failure., then: [gain cost, fail]}
          critical failure: {name: Critical failure., then: [gain cost * (1 - ruined_share), fail]}
        then: remember owed as price - cost
      - &finishing
        name: Finishing the item
        ask:
          more_days:
            question: "How many extra days? Each takes {daily} gp off the {owed} gp left to pay."
            min: 0
            max: if(daily > 0, ceil(owed / daily), 0)
            default: 0
        cost: max(0, owed - daily * more_days)
        time: more_days days
    success: give (batch - 1) scrolls

  - name: New spellbook
    kind: grimoires
    makes: book
    description: A blank book. The rules don't say what it takes to write known spells in one, so the GM does.
    needs:
      - if: spells <= book_spells
        else: "A book holds {book_spells} spells. Name fewer."
    steps:
      - when: spells > 0
        ask:
          writing: {question: "Spells to write: {spells}. What does that cost?", of: gm, type: amount}
          work_hours: {question: How many hours does that take?, of: gm, min: 0, max: 10000}
      - cost: blank_book + writing
        time: work_hours hours

  - name: Crafting
    description: Supply a part of the price and roll. After a success, pay the rest or work some of it off.
    approval: &not_agreed not listed(item) or item_level != agreed_level or rarity != agreed_rarity
    needs: &is_trained
      - if: crafting_rank != untrained
        else: "{character} isn't trained in Crafting. If they are, change crafting_rank with /wizard set."
    steps:
      - ask:
          item: {question: What is it?, type: text, default: Crafted item}
          price: {question: What is its price?, type: amount, min: 1 cp, price_of: item}
          item_level: {question: What is its level?, min: 0, max: "min(level, 20)", default: "max(0, agreed_level)"}
          rarity: {question: How rare is it?, choices: *rarities, default: agreed_rarity}
          formula: *formula
        remember:
          item_dc: level_dc[item_level] + rarity_dc[rarity]
        needs: &within_rank
          - if: item_level <= level
            else: "That is an item of level {item_level}, and {character} is of level {level}."
          - if: item_level <= highest_item[crafting_rank]
            else: "An item of level {item_level} is too high for one who is {crafting_rank} in Crafting. If that is wrong, change crafting_rank with /wizard set."
        then: &agreed
          - if: listed(item)
            then: [set agreed_level to item_level, set agreed_rarity to rarity]
      - *crafting_check
      - *finishing
    success: give item {item}

  - name: Craft consumables
    description: A batch of one potion, elixir or the like, on one roll. It takes Magical Crafting or Alchemical Crafting.
    approval: *not_agreed
    needs: *is_trained
    steps:
      - ask:
          item: {question: What is it?, type: text}
          each: {question: What is the price of one?, type: amount, min: 1 cp, price_of: item}
          batch: {question: How many?, min: 1, max: batch_size, default: batch_size}
          item_level: {question: What is its level?, min: 0, max: "min(level, 20)", default: "if(agreed_level < 0, 1, agreed_level)"}
          rarity: {question: How rare is it?, choices: *rarities, default: agreed_rarity}
        needs: *within_rank
        then: *agreed
      - ask:
          formula: *formula
        remember:
          price: batch * each
          item_dc: level_dc[item_level] + rarity_dc[rarity]
      - *crafting_check
      - *finishing
    success: give batch items {item}

  - name: Copy a formula
    description: Buy a common formula, and copy it into your formula book.
    approval: item_level != agreed_level
    steps:
      - ask:
          item: {question: For which item?, type: text}
          item_level: {question: What is the item's level?, min: 0, max: 20}
        cost: formula_price[item_level]
        time: formula_copy_time
        then: set agreed_level to item_level
    success: give item Formula for {item} (level {item_level})

  - name: Earn Income
    description: One roll sets the daily pay for the whole job. The GM agrees to its level and its length.
    approval: yes
    steps:
      - name: The job
        ask:
          task: {question: What is the task's level?, min: 0, max: 20, default: "min(level, 20)"}
          job_days: {question: For how many days?, min: 1, max: 365, default: usual_job_days}
          skill:
            question: With which skill?
            choices: [crafting, lore, performance]
            default: if(crafting >= max(lore, performance), "crafting", lore >= performance, "lore", "performance")
        remember:
          bonus: if(skill = "crafting", crafting, skill = "lore", lore, performance)
          rank: if(skill = "crafting", crafting_rank, skill = "lore", lore_rank, performance_rank)
        needs:
          - if: rank != untrained
            else: "{character} isn't trained in {skill}. Name another skill as answer, or change {skill}_rank with /wizard set."
        time: job_days days
        roll: d20 + bonus >= level_dc[task]
        degrees: *degrees
        bands:
          critical success: {name: Critical success., then: "gain job_days * income[rank, task + 1]"}
          success: {name: Success., then: "gain job_days * income[rank, task]"}
          failure: {name: Failure., then: "gain job_days * failed_income[task]"}
          critical failure:
            name: Critical failure.
            then: ["tell first: {character} is dismissed on the first day.", gain (job_days - 1) days, fail]

  - name: Retraining
    description: Trade one feat for another.
    steps:
      - ask:
          change: {question: What changes?, type: text, default: a feat}
        time: retraining_time
    success: ["tell chronicle: {character} has retrained.", "tell gm: {character} has retrained: {change}."]

  - name: Living costs
    description: A week of the character's lifestyle.
    every: week
    enabled: upkeep
    steps:
      - cost: living[lifestyle]
