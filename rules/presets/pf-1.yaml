# Pathfinder, first edition. The figures are from the Core Rulebook and Ultimate Campaign, by Paizo
# (Open Game License 1.0a). The sentences are ours. docs/games/pf-1.md has the credit and our rulings.
format: 1
name: Pathfinder first edition
description: Pathfinder first edition, with Spellcraft checks, cursed scrolls and research by the day
first_steps:
  - Roll a found spellbook or scroll with /item roll, or add a lender with /teacher add. Players use /learn start.
  - Living costs are off. To charge them each month, turn upkeep on with /campaign rules.
coins: {gp: 1, pp: 10, sp: 0.1, cp: 0.01}
castable: if(keeps_a_book, min(spell_levels[level], intelligence - least_intelligence), spell_levels[level])
spell_list: if(keeps_a_book, wizard, class)
free_spells:
  - count: free_spells * keeps_a_book
# Only the first spells of other classes are offered, at any level.
first_spells:
  # A wizard has every spell of level 0, and there are no more than 20.
  - count: if(keeps_a_book, 20, class in (bard, sorcerer), 4, 0)
    highest: 0
    not_of: [opposed, also_opposed]
  - count: if(keeps_a_book, 3 + max(0, modifier(intelligence)), class in (bard, sorcerer), 2, 0)
    lowest: 1
    highest: 1
spellbook:
  when: keeps_a_book
  pages: book_pages
  pages_per_spell: spell_pages
found_book: {cantrips: all, first: 3 + modifier(intelligence), gained: free_spells}

fields:
  class: {default: wizard}
  intelligence: {default: 19}
  spellcraft: {label: Spellcraft bonus, default: 0, casters_only: yes}
  arcana: {label: Knowledge (arcana) bonus, default: 0, casters_only: yes}
  school:
    label: Specialist school
    choices: &schools [none, abjuration, conjuration, divination, enchantment, evocation, illusion, necromancy, transmutation]
    default: none
    casters_only: yes
  opposed: {label: Opposed school, choices: *schools, default: none, casters_only: yes}
  also_opposed: {label: Second opposed school, choices: *schools, default: none, casters_only: yes}
  crafting: {label: Craft bonus, default: 0}
  agreed_dc: {label: Agreed Craft DC, per: item, min: 0, max: 100, default: 0}
  profession: {label: Profession bonus, default: 0}
  lifestyle: {choices: [destitute, poor, average, wealthy, extravagant], default: average}
  item_feats: {label: Item creation feats, default: yes, casters_only: yes}

values:
  keeps_a_book: class not in (barbarian, bard, cleric, druid, fighter, inquisitor, monk, oracle, paladin, ranger, rogue, sorcerer, summoner)
  least_intelligence: 10
  free_spells: 2
  book_pages: 100
  spell_pages: max(1, spell.level)
  blank_book: 15 gp
  read_magic: yes
  decipher_dc: 20
  decipher_wait: 1 day
  study_time: 1 hour
  learn_dc: 15
  specialist_bonus: 2
  opposed_penalty: 5
  learn_wait: 1 week
  write_cost: if(spell.level = 0, 5 gp, 10 gp * spell.level ^ 2)
  write_time: if(spell.level = 0, 30 minutes, spell.level hours)
  lender_fee: write_cost / 2
  duplicate_share: 1 / 2
  scroll_price: 25 gp
  scroll_share: 1 / 2
  scroll_pace: 1,000 gp
  quick_scroll_price: 250 gp
  quick_scroll_time: 2 hours
  scroll_dc: 5
  opposed_scroll_penalty: 4
  curse_margin: 5
  research_cost: 100 gp
  research_days: 7
  research_dc: 10 + 2 * spell.level
  core_research: no
  core_research_cost: 1,000 gp
  core_research_time: 1 week
  wage_share: 1 / 2
  craft_materials: 1 / 3
  craft_dc: 15
  craft_week: 1 sp
  craft_day: craft_week / 7
  craft_fastest: 0
  spoil_margin: 5
  spoil_share: 1 / 2
  upkeep: no
  potion_price: 50 gp
  potion_highest: 3
  wand_price: 750 gp
  wand_highest: 4
  wand_charges: 50
  magic_share: 1 / 2
  magic_pace: 1,000 gp
  magic_dc: 5
  harder_dc: 5
  hurried_time: 4 hours

tables:
  spell_levels: {1-2: 1, 3-4: 2, 5-6: 3, 7-8: 4, 9-10: 5, 11-12: 6, 13-14: 7, 15-16: 8, 17+: 9}
  research_check: {-5 or less: -1, -4 to -1: 0, 0+: 1 / 2}
  living: {destitute: 0 gp, poor: 3 gp, average: 10 gp, wealthy: 100 gp, extravagant: 1000 gp}
  feat_level: {potion: 3, wondrous: 3, wand: 5, weapon: 5, armour: 5, ring: 7, rod: 9, staff: 11}

notes:
  keeps_a_book: "Ruling: who plays by the wizard's rules. Any class that isn't named here does."
  least_intelligence: A spell needs an Intelligence of this plus its level.
  free_spells: The spells that a wizard adds for nothing at each level-up.
  book_pages: The pages in a spellbook.
  spell_pages: The pages that one spell fills.
  blank_book: The price of a blank spellbook.
  read_magic: Whether wizards decipher with read magic unless they say otherwise. If not, they roll.
  decipher_dc: The Spellcraft DC to decipher a spell is this plus its level.
  decipher_wait: How long a spell is closed after it wasn't deciphered.
  study_time: The study before the check to learn a spell.
  learn_dc: The Spellcraft DC to learn a spell is this plus its level.
  specialist_bonus: Added when a specialist learns a spell of their own school.
  opposed_penalty: Taken off the check to learn a spell of an opposed school.
  learn_wait: How long a spell is closed after a failed study.
  write_cost: The price of writing one spell into a book.
  write_time: The time to write one spell into a book.
  lender_fee: What a lender asks, unless /teacher add gave them a fee.
  duplicate_share: The share of the writing cost and time that a duplicate takes.
  scroll_price: A scroll's base price is this times the spell's level and the caster level.
  scroll_share: The share of a scroll's base price that its maker pays.
  scroll_pace: How much of a scroll's base price is made in a day.
  quick_scroll_price: The highest base price of a scroll or a potion that takes under a day.
  quick_scroll_time: The time that such a scroll or potion takes.
  scroll_dc: The Spellcraft DC to finish a scroll is this plus the caster level.
  opposed_scroll_penalty: Taken off the check to finish a scroll, a potion or a wand of an opposed school.
  curse_margin: The check for a scroll or a magic item makes a cursed one if it misses by this much or more.
  research_cost: The price of a day of research, for each level of the spell.
  research_days: The days of progress that research needs, for each level of the spell.
  research_dc: The DC of both daily checks in research.
  core_research: Whether the core book's simpler research, with no checks, is offered too.
  core_research_cost: The price of that research, for each level of the spell.
  core_research_time: The time of that research, for each level of the spell.
  wage_share: The gp that a week of work earns for each point of the check.
  craft_materials: The share of an item's price that its materials cost.
  craft_dc: The Craft DC of an item, until the GM has agreed to another.
  craft_week: A week's progress is this times the check and the DC.
  craft_day: A day's progress is this times the check and the DC.
  craft_fastest: A great Craft check finishes an item at most this many times as fast. With 0 there is no limit.
  spoil_margin: A Craft check that misses by this much or more spoils materials.
  spoil_share: The share of the materials that must then be bought again.
  upkeep: Whether living costs are charged every 30 days.
  spell_levels: The highest spell level that a wizard casts, by their level.
  research_check: The days that one research check is worth, by its margin. The two are added, and rounded down.
  living: The cost of a month, by lifestyle.
  potion_price: A potion's base price is this times the spell's level and the caster level.
  potion_highest: The highest level of spell that a potion holds.
  wand_price: A wand's base price is this times the spell's level and the caster level.
  wand_highest: The highest level of spell that a wand holds.
  wand_charges: The charges of a new wand. A costly component is paid for each.
  magic_share: The share of a magic item's base price that its maker pays.
  magic_pace: How much of a magic item's base price is made in a day.
  feat_level: The caster level that the feat for each kind of magic item needs.
  magic_dc: The Spellcraft DC to finish a magic item is this plus its caster level.
  harder_dc: Added to that DC for hurrying, and for each prerequisite that is lacking.
  hurried_time: What a day's work on a magic item takes in a hurry.

activities:
  - name: Learning
    kind: learning
    description: Study the spell, make a Spellcraft check, and then write it into your book. A teacher lends you theirs.
    from: [grimoire, scroll, teacher]
    needs: &can_learn
      - if: keeps_a_book
        else: Only a wizard adds spells to a book. The GM gives other casters theirs with /gm grant.
      - if: spell.is_on_list
        else: "{spell} isn't a wizard's spell. /spell list shows each class's own."
      - if: intelligence >= least_intelligence + spell.level
        else: "{spell} needs Intelligence {least_intelligence + spell.level}, and {character} has {intelligence}. If that is wrong, use /wizard set."
      - if: spell.level <= castable
        else: "{character} casts up to level {castable}, and this spell is of level {spell.level}. Come back after /wizard levelup."
      - if: spellbooks > 0
        else: "{character} has no spellbook to write in. Make one with /grimoire commission."
      - if: free_pages >= spell.pages
        else: "{character} has no book with room for {spell}. Buy a blank one with /grimoire commission."
    steps:
      - ask:
          deciphered:
            question: What deciphers it?
            choices: [read magic, the author's help, an earlier reading, spellcraft]
            default: if(read_magic, "read magic", "spellcraft")
      - name: Deciphering
        when: deciphered = "spellcraft" and source.kind != teacher
        roll: d20 + spellcraft >= decipher_dc + spell.level
        shown_as: "to decipher it, a d20 with a bonus of {spellcraft} against DC {decipher_dc + spell.level}"
        fail: close for decipher_wait
      - name: Study
        remember:
          bonus: spellcraft + specialist_bonus * (spell.school = school) - opposed_penalty * (spell.school in (opposed, also_opposed))
        cost: if(source.kind != teacher, 0, teacher.has_fee, teacher.fee, lender_fee)
        time: study_time
        roll: d20 + bonus >= learn_dc + spell.level
        fail: close for learn_wait
      - name: Writing
        cost: write_cost
        time: write_time
    success: if source.kind = scroll then use up source

  - name: Spell research
    kind: research
    description: Each day has two checks. Two passes gain a day of progress, and each bad miss loses one.
    needs: *can_learn
    goal: research_days * max(1, spell.level)
    steps:
      - name: A day of research
        remember:
          check_dc: research_dc
        needs:
          - if: 20 + min(spellcraft, arcana) >= research_dc
            else: "{character} can't pass both checks at DC {research_dc}. Check spellcraft and arcana with /wizard set."
        cost: research_cost * max(1, spell.level)
        time: 1 day
        roll: floor(research_check[d20 + spellcraft - check_dc] + research_check[d20 + arcana - check_dc])
        shown_as: "Spellcraft (bonus {spellcraft}) and Knowledge of arcana (bonus {arcana}), each a d20 against DC {research_dc}"
        bands:
          1+: {name: A day gained.}
          0: {name: No progress.}
          -1: {name: A day lost.}
          -2 or less: {name: Two days lost.}
        then: add roll to progress

  - name: Simple research
    kind: research
    description: Gold and time, with no checks.
    enabled: core_research
    approval: yes
    needs: *can_learn
    steps:
      - cost: core_research_cost * max(1, spell.level)
        time: core_research_time * max(1, spell.level)

  - name: Scribing
    kind: scrolls
    description: One scroll a day at most. After a quick one, the next first waits out the rest of that day.
    needs:
      - if: spell.level <= castable
        else: "{character} casts up to level {max(0, castable)}, and this spell is of level {spell.level}. Choose a lesser spell."
    steps:
      - ask:
          scribed_at:
            question: At what caster level?
            min: min(level, max(1, 2 * spell.level - 1))
            max: level
            default: level
        remember:
          base_price: scroll_price * max(1 / 2, spell.level) * scribed_at
          is_quick: base_price <= quick_scroll_price
          waiting: if(has("Scribed today") or has("Brewed today"), max(0, 1 day - quick_scroll_time), 0)
        cost: base_price * scroll_share
        time: waiting + if(is_quick, quick_scroll_time, ceil(base_price / scroll_pace) days)
        then:
          - end condition Brewed today
          - if: is_quick
            then: condition Scribed today for 1 day
            else: end condition Scribed today
      - name: Spellcraft check
        remember:
          bonus: spellcraft - opposed_scroll_penalty * (spell.school in (opposed, also_opposed))
        roll: d20 + bonus >= scroll_dc + scribed_at
        bands:
          passed: {name: The scroll works., then: succeed}
          margin > -curse_margin: {name: The gold and the time are wasted., then: fail}
          else:
            name: The scroll is cursed.
            then: [flaw, give scroll, "tell gm: The scroll of {spell} is cursed. You choose the curse.", fail]

  - name: Duplicate
    kind: grimoires
    makes: copy
    description: A second copy of spells that you know, for a part of what they took to write.
    needs:
      - if: total(spells, spell.is_known) = spells
        else: "{character} can duplicate only spells that they know. Learn the others with /learn start."
      - &fits_in_a_book
        if: total(spells, spell.pages) <= book_pages
        else: "That takes {total(spells, spell.pages)} pages, and a book has {book_pages}. Name fewer spells in /grimoire commission."
    steps:
      - &blank
        when: spells > 0
        ask:
          buys: {question: "Buy a blank book too, for {blank_book} gp?", default: no}
      - cost: duplicate_share * total(spells, write_cost) + blank_book * buys
        time: duplicate_share * total(spells, write_time)

  - name: New spellbook
    kind: grimoires
    makes: book
    description: A blank book, or a lost one written anew from prepared spells or a borrowed book.
    approval: total(spells, not spell.is_written) > 0
    needs:
      - *fits_in_a_book
    steps:
      - *blank
      - cost: total(spells, write_cost * if(spell.is_written, duplicate_share, 1)) + blank_book * (buys or spells = 0)
        time: total(spells, write_time * if(spell.is_written, duplicate_share, 1))

  - name: Rewriting one spell
    kind: grimoires
    makes: entry
    description: A duplicate of one spell, or a lost one written anew from memory or a borrowed book.
    approval: not spell.is_written
    steps:
      - cost: write_cost * if(spell.is_written, duplicate_share, 1)
        time: write_time * if(spell.is_written, duplicate_share, 1)

  - name: Crafting
    description: Buy the materials, then roll until the work done is worth the item's price.
    approval: not listed(item) or item_dc != agreed_dc
    goal: price
    steps:
      - name: Materials
        ask:
          item: {question: What is it?, type: text, default: Crafted item}
          price: {question: What is its market price?, type: amount, min: 1 cp, price_of: item}
          item_dc: {question: What is its Craft DC?, min: 1, max: 100, default: "if(agreed_dc > 0, agreed_dc, craft_dc)"}
          pace: {question: How often will you roll?, choices: [weekly, daily], default: weekly}
        remember:
          per_point: item_dc * if(pace = weekly, craft_week, craft_day)
        needs:
          - if: 20 + crafting >= item_dc
            else: "{character} can't reach DC {item_dc} with a Craft bonus of {crafting}. If that is wrong, use /wizard set."
        cost: price * craft_materials
        then: if listed(item) then set agreed_dc to item_dc
      - name: Craft check
        time: if(pace = weekly, 1 week, 1 day)
        roll: d20 + crafting >= item_dc
        bands:
          passed:
            name: The work goes well.
            then:
              - add roll * per_point to progress
              - if: roll * per_point >= 2 * price
                then:
                  - remember multiple as floor(roll * per_point / price)
                  - gain time - time / if(craft_fastest > 0, min(multiple, craft_fastest), multiple)
          margin > -spoil_margin: {name: No progress.}
          else: {name: Materials are spoiled., then: pay price * craft_materials * spoil_share}
    success: give item {item}

  - name: Brew a potion
    description: It takes Brew Potion, and a spell that targets a creature or an object. One a day at most, as with scrolls.
    needs:
      - &is_a_caster
        if: caster
        else: Only a caster makes magic items.
      - &has_the_feat
        if: item_feats
        else: "That takes an item creation feat. If {character} has it, change item_feats with /wizard set."
      - if: level >= feat_level[potion]
        else: "The feat for a potion needs level {feat_level[potion]}, and {character} is of level {level}."
      - if: spell.is_known
        else: "{character} doesn't know {spell}. /wizard sheet shows their spells."
      - if: spell.level <= min(castable, potion_highest)
        else: "{character} can put spells up to level {min(castable, potion_highest)} in a potion. Choose a lesser spell."
    steps:
      - ask:
          made_at:
            question: At what caster level?
            min: min(level, max(1, 2 * spell.level - 1))
            max: level
            default: level
          components: {question: Components to buy for one casting, type: amount, default: 0}
        remember:
          base_price: potion_price * max(1 / 2, spell.level) * made_at
          is_quick: base_price <= quick_scroll_price
          waiting: if(has("Scribed today") or has("Brewed today"), max(0, 1 day - quick_scroll_time), 0)
        cost: base_price * magic_share + components
        time: waiting + if(is_quick, quick_scroll_time, ceil(base_price / magic_pace) days)
        then:
          - end condition Scribed today
          - if: is_quick
            then: condition Brewed today for 1 day
            else: end condition Brewed today
      - name: Spellcraft check
        remember:
          bonus: spellcraft - opposed_scroll_penalty * (spell.school in (opposed, also_opposed))
        roll: d20 + bonus >= magic_dc + made_at
        bands:
          passed: {name: It works., then: succeed}
          margin > -curse_margin: {name: The gold and the time are wasted., then: fail}
          else:
            name: It is cursed.
            then: ["give item Potion of {spell} (cursed)", "tell gm: {character} has made a cursed item. You choose the curse.", fail]
    success:
      - if: made_at > max(1, 2 * spell.level - 1)
        then: give item Potion of {spell} (CL {made_at})
        else: give item Potion of {spell}

  - name: Craft a wand
    description: It takes Craft Wand.
    needs:
      - *is_a_caster
      - *has_the_feat
      - if: level >= feat_level[wand]
        else: "The feat for a wand needs level {feat_level[wand]}, and {character} is of level {level}."
      - if: spell.is_known
        else: "{character} doesn't know {spell}. /wizard sheet shows their spells."
      - if: spell.level <= min(castable, wand_highest)
        else: "{character} can put spells up to level {min(castable, wand_highest)} in a wand. Choose a lesser spell."
    steps:
      - ask:
          made_at:
            question: At what caster level?
            min: min(level, max(1, 2 * spell.level - 1))
            max: level
            default: level
          components: {question: Components to buy for one casting, type: amount, default: 0}
          hurry: {question: "Work twice as fast, at a higher DC?", default: no}
        remember:
          base_price: wand_price * max(1 / 2, spell.level) * made_at
        cost: base_price * magic_share + components * wand_charges
        time: ceil(base_price / magic_pace) * if(hurry, hurried_time, 1 day)
      - name: Spellcraft check
        remember:
          bonus: spellcraft - opposed_scroll_penalty * (spell.school in (opposed, also_opposed))
        roll: d20 + bonus >= magic_dc + made_at + harder_dc * hurry
        bands:
          passed: {name: It works., then: succeed}
          margin > -curse_margin: {name: The gold and the time are wasted., then: fail}
          else:
            name: It is cursed.
            then: ["give item Wand of {spell} (cursed)", "tell gm: {character} has made a cursed item. You choose the curse.", fail]
    success:
      - if: made_at > max(1, 2 * spell.level - 1)
        then: give item Wand of {spell} (CL {made_at})
        else: give item Wand of {spell}

  - name: Make a magic item
    description: The GM checks the feat and the item's prerequisites. A weapon or armour must be masterwork already.
    approval: yes
    needs:
      - *is_a_caster
      - *has_the_feat
      - if: level >= feat_level[wondrous]
        else: "The first such feat needs level {feat_level[wondrous]}, and {character} is of level {level}."
    steps:
      - ask:
          item: {question: What is it?, type: text}
          base_price: {question: What is its base price?, type: amount, min: 1 gp, price_of: item}
          sort: {question: Of which kind?, choices: [wondrous, weapon, armour, rod, staff, ring], default: wondrous}
          made_at: {question: What is its caster level?, min: 1, max: 30, default: level}
          lacking: {question: How many prerequisites are lacking?, min: 0, max: 10, default: 0}
        needs:
          - if: level >= feat_level[sort]
            else: "The feat for that kind of item needs level {feat_level[sort]}, and {character} is of level {level}."
      - name: Enchanting
        ask:
          components: {question: Components to buy, type: amount, default: 0}
          hurry: {question: "Work twice as fast, at a higher DC?", default: no}
        cost: base_price * magic_share + components
        time: ceil(base_price / magic_pace) * if(hurry, hurried_time, 1 day)
      - name: Spellcraft check
        remember:
          bonus: spellcraft
        roll: d20 + bonus >= magic_dc + made_at + harder_dc * (hurry + lacking)
        bands:
          passed: {name: It works., then: succeed}
          margin > -curse_margin: {name: The gold and the time are wasted., then: fail}
          else:
            name: It is cursed.
            then: ["give item {item} (cursed)", "tell gm: {character} has made a cursed item. You choose the curse.", fail]
    success: give item {item}

  - name: Paid work
    description: A Profession or Craft check each week sets that week's pay.
    goal: job_weeks
    steps:
      - ask:
          job_weeks: {question: For how many weeks?, min: 1, max: 52, default: 1}
          skill:
            question: With which skill?
            choices: [profession, craft]
            default: if(crafting > profession, "craft", "profession")
      - name: A week of work
        remember:
          bonus: if(skill = "craft", crafting, profession)
        time: 1 week
        roll: d20 + bonus
        shown_as: "a d20 with a bonus of {bonus}. Each point earns {wage_share} gp."
        then: [gain roll * wage_share, add 1 to progress]

  - name: Living costs
    description: A month of the character's lifestyle.
    every: month
    enabled: upkeep
    steps:
      - cost: living[lifestyle]
