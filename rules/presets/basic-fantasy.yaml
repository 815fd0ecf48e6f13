# Basic Fantasy. The figures are from the Basic Fantasy Role-Playing Game, 4th edition, release 142, by Chris
# Gonnerman (CC BY-SA 4.0). The sentences are ours. docs/games/basic-fantasy.md has the full credit.
format: 1
name: Basic Fantasy
description: Basic Fantasy, with paid learning and secret research
first_steps:
  - Roll a found spellbook with /item roll, or add a teacher with /teacher add. Players learn with /learn start.
  - Every caster is taken to have a laboratory or a temple. Where one hasn't, set laboratory to no with /gm set.
coins: {gp: 1, pp: 5, ep: 0.5, sp: 0.1, cp: 0.01}
castable: if(class = cleric, cleric_casts[level], magic_user_casts[level])
spell_list: if(class = cleric, cleric, "magic-user/wizard")
first_spells:
  - {count: class != cleric, spell: Read Magic, highest: 1}
  - count: if(class = cleric, 0, 1)
    lowest: 1
    highest: 1
spellbook: {when: class != cleric}
# Ruling: the rules give no spells with a level, so a found book's maker came by one at each.
found_book: {first: 2, always: Read Magic, gained: 1}

fields:
  class: {default: magic-user}
  intelligence: {default: 10}
  wisdom: {label: Wisdom, default: 10, min: 1, casters_only: yes}
  laboratory: {label: Laboratory or temple, default: yes, casters_only: yes}

values:
  learn_cost: 500 gp
  teacher_time: 1 day
  book_time: 1 day
  prayer_time: 1 hour
  research_cost: 1,000 gp
  new_spell_factor: 2
  research_time: 1 week
  research_base: 25
  research_most: 95
  scroll_cost: 50 gp
  scroll_time: 1 day
  scroll_base: 15
  retry_share: 1 / 2
  level_bonus: 5
  spell_penalty: 10
  longest_break: 2 days
  blank_book: 25 gp
  item_chance: scroll_base + level_bonus * level + if(class = cleric, wisdom, intelligence)
  potion_level: 7
  potion_time: 1 week
  potion_cost: 50 gp
  dose_penalty: 5
  alchemist_bonus: 15
  permanent_level: 9
  plus_cost: 1,000 gp
  plus_penalty: 10
  enchanting_time: 1 week
  plus_time: 2 days
  care_bonus: 25
  effect_cost: 500 gp
  effect_time: 5 days
  effect_level_time: 2 days
  effect_penalty: 5
  any_class_cost: 1,000 gp
  constant_factor: 3
  constant_penalty: 20

tables:
  magic_user_casts: {1-2: 1, 3-4: 2, 5-6: 3, 7-8: 4, 9-10: 5, 11+: 6}
  cleric_casts: {1: 0, 2-3: 1, 4-5: 2, 6-7: 3, 8-9: 4, 10-11: 5, 12+: 6}
  charge_cost: {1: 0, 2-3: 150, 4-7: 125, 8-20: 100, 21-30: 75}
  charges_a_day: {1-3: 1, 4-7: 2, 8-20: 3, 21-30: 4}
  charge_penalty: {1: 0, 2-3: 5, 4-7: 10, 8-20: 20, 21-30: 30}

notes:
  learn_cost: What writing a new spell into one's book costs, for each of its levels.
  teacher_time: How long a teacher takes to teach a spell of any level.
  book_time: How long learning from a book takes, for each level of the spell.
  prayer_time: How long one cleric takes to teach another, for each level of the spell.
  research_cost: What researching a spell of the catalogue costs, for each of its levels.
  new_spell_factor: Inventing a new spell costs this many times as much.
  research_time: How long research takes, for each level of the spell.
  research_base: The chance of research in 100, before the caster's and the spell's levels count.
  research_most: The best chance in 100 that research can have.
  scroll_cost: What a scroll costs, for each level of the spell.
  scroll_time: How long a scroll takes, for each level of the spell.
  scroll_base: The chance of a scroll in 100, before the levels and the Intelligence or Wisdom score count.
  retry_share: The share of the cost or of the time that a scroll takes after a failure.
  level_bonus: What each level of the caster adds to the chance of research or a scroll.
  spell_penalty: What each level of the spell takes from the chance of research or a scroll.
  longest_break: A longer break than this ruins research or a scroll.
  blank_book: The price of an empty spellbook.
  magic_user_casts: The highest spell level that a magic-user of each level casts.
  cleric_casts: The highest spell level that a cleric of each level casts.
  item_chance: The chance of a magic item in 100, before its own penalties.
  potion_level: The level from which a caster can brew potions.
  potion_time: How long a potion takes, before a day for each level of its spell and each further dose.
  potion_cost: What a day of brewing costs, for each level of the spell.
  dose_penalty: What each further dose takes from the chance of a batch.
  alchemist_bonus: What an alchemist's help adds to the chance of a potion.
  permanent_level: The level from which a caster can make permanent magic items.
  plus_cost: What enchanting a weapon or armour costs, for each point of bonus.
  plus_penalty: What each point of bonus takes from the chance.
  enchanting_time: How long enchanting a weapon or armour takes, before its bonus counts.
  plus_time: What each point of bonus adds to that time.
  care_bonus: What twice the cost and the time add to the chance of a weapon or armour.
  effect_cost: What a permanent item's spell effect costs, for each level of the spell.
  effect_time: How long a spell effect takes, before its level counts.
  effect_level_time: What each level of the spell adds to that time.
  effect_penalty: What each level of the spell takes from the chance of a permanent item.
  any_class_cost: What it costs to let any class use an item.
  constant_factor: An item that works all the time takes this many times the cost and the time.
  constant_penalty: What working all the time takes from an item's chance.
  charge_cost: The gp for each charge after the first, by the number of charges.
  charges_a_day: How many charges a day of work adds, by the number of charges.
  charge_penalty: What its charges take from an item's chance, by their number.

activities:
  - name: Learning
    kind: learning
    description: A magic-user learns from a book or a teacher. A cleric learns a researched spell from another of their faith.
    from: [grimoire, teacher]
    # No sheet holds a faith, so the GM judges that.
    approval: class = cleric
    needs:
      - if: class != cleric or source.kind = teacher
        else: A cleric learns nothing from books. Another cleric can teach a researched spell, and the GM enters the usual ones with /gm grant.
      - if: spell.is_on_list
        else: "{spell} is a spell of another class. /spell list shows each class's own."
      - &has_a_level
        if: spell.level >= 1
        else: These rules have no spells of level 0. The GM can give {spell} a level with /spell edit.
      - &can_cast
        if: spell.level <= castable
        else: "{character} casts up to level {castable}, and this spell is of level {spell.level}. Try after /wizard levelup."
      - if: class = cleric or spellbooks >= 1
        else: "{character} has no spellbook to write it in. Get one with /grimoire commission."
    steps:
      - cost: (if(class = cleric, 0, learn_cost) + teacher.fee) * spell.level
        time: if(class = cleric, prayer_time * spell.level, source.kind = teacher, teacher_time, book_time * spell.level)

  - name: Research
    kind: research
    longest_break: longest_break
    needs:
      - &has_a_place
        if: laboratory
        else: That takes a laboratory, or for a cleric a temple. Enter one as laboratory, with /wizard set.
      - if: spell.is_on_list
        else: "{spell} is a spell of another class. Propose a version of it under a new name."
      - *has_a_level
      - *can_cast
    steps:
      - remember:
          chance: max(0, min(research_most, research_base + level_bonus * level - spell_penalty * spell.level))
        cost: research_cost * spell.level * if(spell.is_new, new_spell_factor, 1)
        time: research_time * spell.level
        roll: d100 <= chance
        secret: yes

  - name: Scribing
    kind: scrolls
    longest_break: longest_break
    needs: [*has_a_place, *has_a_level, *can_cast]
    steps:
      - when: failures > 0
        ask:
          saving: {question: What does this retry save on?, choices: [cost, time], default: cost}
      - remember:
          score: if(class = cleric, wisdom, intelligence)
          chance: max(0, min(100, scroll_base + level_bonus * level + score - spell_penalty * spell.level))
        cost: scroll_cost * spell.level * if(failures > 0 and saving = "cost", retry_share, 1)
        time: scroll_time * spell.level * if(failures > 0 and saving = "time", retry_share, 1)
        roll: d100 <= chance
        secret: yes

  # The rules say nothing on replacing a book's spells, so the GM names the terms.
  - name: New spellbook
    kind: grimoires
    makes: book
    needs:
      - if: class != cleric
        else: A cleric keeps no spellbook.
    steps:
      - when: spells > 0
        ask:
          price: {question: What does writing out its spells cost?, of: gm, type: amount}
          length: {question: How many days does that take?, of: gm, min: 0, max: 3650}
      - cost: blank_book + price
        time: length days

  - name: Brew a potion
    description: One roll decides the whole batch.
    approval: alchemist
    longest_break: longest_break
    needs:
      - &is_a_caster
        if: caster
        else: Only a caster makes magic items.
      - if: level >= potion_level
        else: Potions are brewed from level {potion_level} on, and {character} is of level {level}.
      - *has_a_place
      - *has_a_level
      - &knows_it
        if: spell.is_known
        else: "{character} doesn't know {spell}. /wizard sheet shows their spells."
    steps:
      - ask:
          doses: {question: How many doses?, min: 1, max: 20, default: 1}
          alchemist: {question: Does a hired alchemist help?, default: no}
        remember:
          chance: max(0, min(100, item_chance - spell_penalty * spell.level - dose_penalty * (doses - 1) + alchemist_bonus * alchemist))
        cost: potion_cost * spell.level * (time / 1 day)
        time: potion_time + (spell.level + doses - 1) days
        roll: d100 <= chance
        secret: yes
    success: give doses items Potion of {spell}

  - name: Enchant a weapon or armour
    description: Bring a fine one, which usually costs ten times the normal price.
    approval: yes
    longest_break: longest_break
    needs:
      - *is_a_caster
      - &makes_it_last
        if: level >= permanent_level
        else: Permanent items are made from level {permanent_level} on, and {character} is of level {level}.
      - *has_a_place
    steps:
      - ask:
          item: {question: What is enchanted?, type: text}
          bonus: {question: To what bonus?, min: 1, max: 5, default: 1}
          greater: {question: And what bonus against one foe?, min: 0, max: 5, default: 0}
          careful: {question: "Spend double, for a better chance?", default: no}
        remember:
          points: if(greater > bonus, bonus + greater / 2, bonus)
          chance: max(0, min(100, item_chance - plus_penalty * points + care_bonus * careful))
        cost: plus_cost * points * (1 + careful)
        time: (enchanting_time + plus_time * points) * (1 + careful)
        roll: d100 <= chance
        secret: yes
    success:
      - if: greater > bonus
        then: give item {item} +{bonus}/+{greater}
        else: give item {item} +{bonus}

  - name: Make a magic item
    description: A wand, a ring or the like, with one spell's effect. The GM names the rare materials that it needs.
    approval: yes
    longest_break: longest_break
    needs: [*is_a_caster, *makes_it_last, *has_a_place, *has_a_level, *knows_it]
    steps:
      - ask:
          item: {question: What is it?, type: text}
          charges: {question: How many charges?, min: 1, max: 30, default: 1}
          working: {question: How does it work?, choices: [charged, rechargeable, constant], default: charged}
          any_class: {question: Can any class use it?, default: no}
        remember:
          pools: if(working = constant, 0, working = rechargeable, 2, 1)
          factor: if(working = constant, constant_factor, 1)
          penalty: effect_penalty * spell.level + pools * charge_penalty[charges] + constant_penalty * (pools = 0)
          chance: max(0, min(100, item_chance - penalty))
        cost: factor * (effect_cost * spell.level + pools * (charges - 1) * charge_cost[charges] + any_class_cost * (any_class and pools > 0))
        time: factor * (effect_time + effect_level_time * spell.level + (pools * ceil((charges - 1) / charges_a_day[charges])) days)
        roll: d100 <= chance
        secret: yes
    success: give item {item}
