# The 3.5 rules. The figures are from the d20 System Reference Document 3.5, by Wizards of the Coast
# (Open Game License 1.0a). The sentences are ours. docs/games/d20-3.5.md has the credit and our rulings.
format: 1
name: d20 3.5
description: The d20 3.5 rules, with Spellcraft checks, pages in a book, and scrolls that cost XP
first_steps:
  - Roll a found spellbook or scroll with /item roll, or add a lender with /teacher add. Players use /learn start.
  - The rules give no price for research, so you are asked each time. To fix one, set research_cost with /campaign rules.
coins: {gp: 1, pp: 10, sp: 0.1, cp: 0.01}
castable: if(keeps_a_book, min(spell_levels[level], intelligence - least_intelligence), spell_levels[level])
spell_list: if(keeps_a_book, wizard, class)
spell_limit:
  - if: spell.school not in (barred, also_barred)
    else: "{spell} is of a school that is barred to {character}. Choose a spell of another school."
free_spells:
  - count: keeps_a_book * (free_spells - if(school = none, 0, free_spells_of_school))
  - count: keeps_a_book * if(school = none, 0, free_spells_of_school)
    school: school
# Only the first spells of other classes are offered, at any level.
first_spells:
  # A wizard has every spell of level 0, and there are no more than 20.
  - count: if(keeps_a_book, 20, class in (bard, sorcerer), 4, 0)
    highest: 0
  - count: if(keeps_a_book, 3 + max(0, modifier(intelligence)), class = sorcerer, 2, 0)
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
  school:
    label: Specialist school
    choices: &schools [none, abjuration, conjuration, divination, enchantment, evocation, illusion, necromancy, transmutation]
    default: none
    casters_only: yes
  barred: {label: Barred school, choices: *schools, default: none, casters_only: yes}
  also_barred: {label: Second barred school, choices: *schools, default: none, casters_only: yes}
  crafting: {label: Craft bonus, default: 0}
  agreed_dc: {label: Agreed Craft DC, per: item, min: 0, max: 100, default: 0}
  profession: {label: Profession bonus, default: 0}
  item_feats: {label: Item creation feats, default: yes, casters_only: yes}

values:
  keeps_a_book: class not in (barbarian, bard, cleric, druid, fighter, monk, paladin, ranger, rogue, sorcerer)
  least_intelligence: 10
  free_spells: 2
  free_spells_of_school: 1
  book_pages: 100
  spell_pages: max(1, spell.level)
  blank_book: 15 gp
  read_magic: yes
  decipher_dc: 20
  decipher_wait: 1 day
  study_time: 1 day
  learn_dc: 15
  specialist_bonus: 2
  page_cost: 100 gp
  write_time: 24 hours
  lender_fee: 50 gp * spell.level
  duplicate_share: 1 / 2
  scroll_price: 25 gp
  scroll_share: 1 / 2
  scroll_pace: 1,000 gp
  scroll_gp_per_xp: 25 gp
  level_xp: 500 * level * (level - 1)
  research_cost: 0 gp
  research_time: 1 week
  research_dc: 0
  wage_share: 1 / 2
  craft_materials: 1 / 3
  craft_dc: 15
  craft_week: 1 sp
  craft_day: 1 cp
  craft_fastest: 0
  spoil_margin: 5
  spoil_share: 1 / 2
  potion_price: 50 gp
  potion_highest: 3
  wand_price: 750 gp
  wand_highest: 4
  wand_charges: 50
  magic_share: 1 / 2
  magic_pace: 1,000 gp
  magic_gp_per_xp: 25 gp
  potion_time: 1 day

tables:
  spell_levels: {1-2: 1, 3-4: 2, 5-6: 3, 7-8: 4, 9-10: 5, 11-12: 6, 13-14: 7, 15-16: 8, 17+: 9}
  feat_level: {potion: 3, wondrous: 3, wand: 5, weapon: 5, armour: 5, rod: 9, staff: 12, ring: 12}

notes:
  keeps_a_book: "Ruling: who plays by the wizard's rules. Any class that isn't named here does."
  least_intelligence: A spell needs an Intelligence of this plus its level.
  free_spells: The spells that a wizard adds for nothing at each level-up.
  free_spells_of_school: How many of a specialist's free spells come from their own school.
  book_pages: The pages in a spellbook.
  spell_pages: The pages that one spell fills.
  blank_book: The price of a blank spellbook.
  read_magic: Whether wizards decipher with read magic unless they say otherwise. If not, they roll.
  decipher_dc: The Spellcraft DC to decipher a spell is this plus its level.
  decipher_wait: How long a spell is closed after it wasn't deciphered.
  study_time: The study before the check to learn a spell.
  learn_dc: The Spellcraft DC to learn a spell is this plus its level.
  specialist_bonus: Added when a specialist learns a spell of their own school.
  page_cost: The price of writing one page of a spellbook.
  write_time: The time to write one spell into a book. That is three working days.
  lender_fee: What a lender asks, unless /teacher add gave them a fee.
  duplicate_share: The share of the writing cost and time that a duplicate takes.
  scroll_price: A scroll's base price is this times the spell's level and the caster level.
  scroll_share: The share of a scroll's base price that its maker pays.
  scroll_pace: How much of a scroll's base price is made in a day.
  scroll_gp_per_xp: A scroll costs 1 XP for each this much of its base price.
  level_xp: The XP at which a character's level begins. Scribing can't take them below it.
  research_cost: The price of research, for each level of the spell. While it is 0, the GM is asked each time.
  research_time: The time of research for each level of the spell, once research_cost is set.
  research_dc: The Spellcraft DC that ends research, once research_cost is set. With 0 there is no roll.
  wage_share: The gp that a week of work earns for each point of the check.
  craft_materials: The share of an item's price that its materials cost.
  craft_dc: The Craft DC of an item, until the GM has agreed to another.
  craft_week: A week's progress is this times the check and the DC.
  craft_day: A day's progress is this times the check and the DC.
  craft_fastest: A great Craft check finishes an item at most this many times as fast. With 0 there is no limit.
  spoil_margin: A Craft check that misses by this much or more spoils materials.
  spoil_share: The share of the materials that must then be bought again.
  spell_levels: The highest spell level that a wizard casts, by their level.
  potion_price: A potion's base price is this times the spell's level and the caster level.
  potion_highest: The highest level of spell that a potion holds.
  wand_price: A wand's base price is this times the spell's level and the caster level.
  wand_highest: The highest level of spell that a wand holds.
  wand_charges: The charges of a new wand. A costly component is paid for each.
  magic_share: The share of a magic item's base price that its maker pays.
  magic_pace: How much of a magic item's base price is made in a day.
  feat_level: The caster level that the feat for each kind of magic item needs.
  magic_gp_per_xp: A magic item costs 1 XP for each this much of its base price.
  potion_time: How long any potion takes.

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
          bonus: spellcraft + specialist_bonus * (spell.school = school)
        cost: if(source.kind != teacher, 0, teacher.has_fee, teacher.fee, lender_fee)
        time: study_time
        roll: d20 + bonus >= learn_dc + spell.level
        fail: close until better spellcraft
      - name: Writing
        cost: page_cost * spell.pages
        time: write_time
    success: if source.kind = scroll then use up source

  - name: Spell research
    kind: research
    description: The rules allow research and give no figures, so the GM sets them.
    needs: *can_learn
    steps:
      - remember:
          price: research_cost * max(1, spell.level)
          length: research_time * max(1, spell.level)
          difficulty: research_dc
      - when: research_cost = 0
        ask:
          price: {question: What does the research cost?, of: gm, type: amount}
          work_days: {question: How many days does it take?, of: gm, min: 1, max: 3650}
          difficulty: {question: "Spellcraft DC at the end? (0 for no roll)", of: gm, min: 0, max: 200, default: 0}
        then: set length to work_days days
      - name: Research
        cost: price
        time: length
      - name: Spellcraft check
        when: difficulty > 0
        roll: d20 + spellcraft >= difficulty

  - name: Scribing
    kind: scrolls
    description: It costs gold and XP at the start, and needs no roll.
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
          xp_cost: ceil(base_price / scroll_gp_per_xp)
          # Above level 1, a sheet with no XP means that the table keeps it elsewhere.
          keeps_xp: xp > 0 or level = 1
        needs:
          - if: not keeps_xp or xp - xp_cost >= level_xp
            else: "That costs {xp_cost} XP, and {character} has {max(0, xp - level_xp)} to spare above level {level}. If the sheet's XP is wrong, use /wizard set."
        cost: base_price * scroll_share
        then:
          - if: keeps_xp
            then: take xp_cost from xp
            else:
              - "tell beforehand: It also costs {xp_cost} XP. The sheet has no XP, so take that off by hand."
              - "tell gm: {character} owes {xp_cost} XP for a scroll. The sheet has no XP, so none was taken."
      - name: Writing
        time: ceil(base_price / scroll_pace) days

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
      - cost: duplicate_share * total(spells, page_cost * spell.pages) + blank_book * buys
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
      - cost: total(spells, page_cost * spell.pages * if(spell.is_written, duplicate_share, 1)) + blank_book * (buys or spells = 0)
        time: total(spells, write_time * if(spell.is_written, duplicate_share, 1))

  - name: Rewriting one spell
    kind: grimoires
    makes: entry
    description: A duplicate of one spell, or a lost one written anew from memory or a borrowed book.
    approval: not spell.is_written
    steps:
      - cost: page_cost * spell.pages * if(spell.is_written, duplicate_share, 1)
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
    description: It takes Brew Potion, and a spell that targets a creature.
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
      - ask: &from_a_spell
          made_at:
            question: At what caster level?
            min: min(level, max(1, 2 * spell.level - 1))
            max: level
            default: level
          components: {question: Components to buy for one casting, type: amount, default: 0}
        remember:
          base_price: potion_price * max(1 / 2, spell.level) * made_at
          extras: components
      - &paying
        name: Materials
        remember:
          xp_cost: ceil(base_price / magic_gp_per_xp)
          keeps_xp: xp > 0
        needs:
          - if: not keeps_xp or xp - xp_cost >= level_xp
            else: "That costs {xp_cost} XP, and {character} has {max(0, xp - level_xp)} to spare above level {level}. If the sheet's XP is wrong, use /wizard set."
        cost: base_price * magic_share + extras
        then:
          - if: keeps_xp
            then: take xp_cost from xp
            else:
              - "tell beforehand: It also costs {xp_cost} XP. The sheet has no XP, so take that off by hand."
              - "tell gm: {character} owes {xp_cost} XP for a magic item. The sheet has no XP, so none was taken."
      - name: Brewing
        time: potion_time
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
      - ask: *from_a_spell
        remember:
          base_price: wand_price * max(1 / 2, spell.level) * made_at
          extras: components * wand_charges
      - *paying
      - &enchanting
        name: Enchanting
        time: ceil(base_price / magic_pace) days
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
          extras: {question: Components to buy, type: amount, default: 0}
        needs:
          - if: level >= feat_level[sort]
            else: "The feat for that kind of item needs level {feat_level[sort]}, and {character} is of level {level}."
      - *paying
      - *enchanting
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
