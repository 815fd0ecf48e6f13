# Fifth edition, 2024. The figures are from the System Reference Document 5.2.1, by Wizards of the Coast LLC
# (CC BY 4.0). The sentences are ours. docs/games/5e-2024.md has the full credit.
format: 1
name: Fifth edition (2024)
description: D&D fifth edition of 2024, with spell copying, scrolls and crafting
first_steps:
  - Roll a found spellbook or scroll with /item roll. Its finder copies from it with /learn start.
  - Living costs are off. To charge them each week, turn upkeep on with /campaign rules.
coins: {gp: 1, pp: 10, ep: 0.5, sp: 0.1, cp: 0.01}
castable: min(9, ceil(level / 2))
spell_list: if(keeps_a_book, wizard, class)
# Only the first spells of other classes are offered, at any level.
first_spells:
  - count: if(keeps_a_book or class = cleric, 3, class = sorcerer, 4, class in (bard, druid, warlock), 2, 0)
    highest: 0
  - {count: keeps_a_book * ((level >= 4) + (level >= 10)), highest: 0}
  - count: if(keeps_a_book, 6, class in (bard, cleric, druid), 4, class in (paladin, ranger, sorcerer, warlock), 2, 0)
    lowest: 1
    highest: 1
spellbook: {when: keeps_a_book, by_heart: spell.level = 0}
free_spells:
  - {count: free_spells * keeps_a_book, lowest: 1}
  - count: if(savant != none and level = savant_level, savant_spells, 0)
    school: savant
    lowest: 1
    highest: savant_highest
  # A new level of slot comes at each odd level up to 17.
  - count: savant != none and level > savant_level and level in (3, 5, 7, 9, 11, 13, 15, 17)
    school: savant
    lowest: 1
found_book: {first: 6, gained: free_spells}

fields:
  class: {default: wizard}
  arcana: {label: Arcana bonus, default: 0, casters_only: yes}
  savant:
    label: Savant's school
    choices: [none, abjuration, conjuration, divination, enchantment, evocation, illusion, necromancy, transmutation]
    default: none
    casters_only: yes
  scribe: {label: Proficient in Arcana or calligraphy, default: yes, casters_only: yes}
  tools: {label: Proficient with tools, default: yes}
  knows_arcana: {label: Proficient in Arcana, type: yes-no, default: caster}
  lifestyle:
    choices: [wretched, squalid, poor, modest, comfortable, wealthy, aristocratic]
    default: modest

values:
  keeps_a_book: class not in (artificer, barbarian, bard, cleric, druid, fighter, monk, paladin, ranger, rogue, sorcerer, warlock)
  free_spells: 2
  copy_cost: 50 gp
  copy_time: 2 hours
  scroll_dc: 10
  backup_cost: 10 gp
  backup_time: 1 hour
  blank_book: 0 gp
  savant_level: 3
  savant_spells: 2
  savant_highest: 2
  craft_materials: 1 / 2
  craft_rounding: 1 cp
  craft_progress: 10 gp
  upkeep: no
  potion_cost: 25 gp
  potion_time: 1 day
  consumable_share: 1 / 2

tables:
  scroll_cost:
    0: 15 gp
    1: 25 gp
    2: 100 gp
    3: 150 gp
    4: 1,000 gp
    5: 1,500 gp
    6: 10,000 gp
    7: 12,500 gp
    8: 15,000 gp
    9: 50,000 gp
  scroll_days: {0: 1, 1: 1, 2: 3, 3: 5, 4: 10, 5: 25, 6: 40, 7: 50, 8: 60, 9: 120}
  prepared: [4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 16, 17, 18, 19, 21, 22, 23, 24, 25]
  living:
    wretched: 0 gp
    squalid: 1 sp
    poor: 2 sp
    modest: 1 gp
    comfortable: 2 gp
    wealthy: 4 gp
    aristocratic: 10 gp
  magic_cost:
    common: 50 gp
    uncommon: 200 gp
    rare: 2,000 gp
    very rare: 20,000 gp
    legendary: 100,000 gp
  magic_days: {common: 5, uncommon: 10, rare: 50, very rare: 125, legendary: 250}

notes:
  keeps_a_book: "Ruling: who plays by the wizard's rules. Any class that isn't named here does."
  free_spells: The spells that a wizard adds for nothing at each level-up.
  copy_cost: What copying a new spell costs, for each of its levels.
  copy_time: How long copying a new spell takes, for each of its levels.
  scroll_dc: The Arcana DC for copying from a scroll, before the spell's level is added.
  backup_cost: What writing out a spell of one's own again costs, for each of its levels.
  backup_time: How long writing out a spell of one's own again takes, for each of its levels.
  blank_book: "The price of an empty spellbook. Ruling: nothing, since the rules name none."
  savant_level: The level at which a savant gets their first free spells.
  savant_spells: How many spells of their school a savant gets at that level.
  savant_highest: The highest level of those first spells.
  craft_materials: The share of an item's market price that its materials cost.
  craft_rounding: "Ruling: the price of materials is rounded down to a multiple of this."
  craft_progress: How much of an item's market price one worker makes in a day.
  upkeep: Charges each character their lifestyle every week.
  scroll_cost: What scribing a scroll costs, by the spell's level.
  scroll_days: How many days scribing a scroll takes, by the spell's level.
  prepared: How many spells a wizard of each level has prepared, and so can rewrite after losing their book.
  living: What each lifestyle costs for a day.
  potion_cost: What the materials for one Potion of Healing cost.
  potion_time: How long one Potion of Healing takes.
  consumable_share: The share of a magic item's cost and time that a consumable one takes.
  magic_cost: What the materials for a magic item cost, by its rarity.
  magic_days: How many days a magic item takes, by its rarity.

activities:
  - name: Copying
    kind: learning
    from: [grimoire, scroll]
    needs:
      - if: keeps_a_book
        else: Only a wizard copies spells. The GM gives other casters theirs with /gm grant.
      - if: spell.is_on_list
        else: "{spell} isn't a wizard's spell. /spell list shows each class's own."
      - if: spell.level >= 1
        else: Cantrips aren't copied. The GM gives one with /gm grant.
      - if: spell.level <= castable
        else: "{character} casts up to level {castable}, and this spell is of level {spell.level}. Try after /wizard levelup."
      - if: spellbooks >= 1
        else: "{character} has no spellbook to copy it into. Make one with /grimoire commission."
    steps:
      # A spell in a wizard's own lost book comes back with the book.
      - when: not source.is_own
        cost: copy_cost * spell.level
        time: copy_time * spell.level
      - name: Arcana check
        when: source.kind = scroll
        roll: d20 + arcana >= scroll_dc + spell.level
        pass: use up source
        fail: [use up source, fail]

  - name: Scribing
    kind: scrolls
    description: The spell must be prepared on each day of the work.
    needs:
      - if: scribe
        else: Scribing takes proficiency in Arcana or calligrapher's supplies. Enter that as scribe, with /wizard set.
      - if: spell.level <= min(castable, 9)
        else: "{character} can't prepare a spell of level {spell.level}. Choose a lesser spell."
    steps:
      - ask:
          components: {question: Components to buy, type: amount, default: 0}
          component: {question: Component from your gear, type: text, default: none}
        cost: scroll_cost[spell.level] + if(component = none, components, 0)
        time: scroll_days[spell.level] days
    success:
      - if: component != none
        then: use up item {component}

  - name: Backup
    kind: grimoires
    makes: copy
    needs:
      - if: source.is_own or total(spells, not spell.is_written) = 0
        else: A backup is of a wizard's own spells. Copy each new one first, with /learn start.
    steps:
      - when: spells > 0 and blank_book > 0
        ask:
          buys: {question: "Buy a blank book too, for {blank_book} gp?", default: no}
      - cost: backup_cost * total(spells, spell.level) + blank_book * buys
        time: backup_time * total(spells, spell.level)

  - name: Backup of one spell
    kind: grimoires
    makes: entry
    needs:
      - if: spell.is_written
        else: "{spell} is in none of their books. Rewrite what was lost with /grimoire commission."
    steps:
      - cost: backup_cost * spell.level
        time: backup_time * spell.level

  - name: New spellbook
    kind: grimoires
    makes: book
    needs:
      - if: total(spells, not spell.is_written) <= prepared[min(level, 20)]
        else: "Only prepared spells can be rewritten from memory, and {character} prepares {prepared[min(level, 20)]}. Name those as spells."
    steps:
      - when: spells > 0 and blank_book > 0
        ask:
          buys: {question: "Buy a blank book too, for {blank_book} gp?", default: no}
      - cost: backup_cost * total(spells, spell.level) + blank_book * (buys or spells = 0)
        time: backup_time * total(spells, spell.level)
    success: if total(spells, not spell.is_written) > 0 then forget unwritten spells

  - name: Crafting
    description: Make a mundane item. One other can share the work, with /downtime join.
    approval: not listed(item)
    needs:
      - if: tools
        else: Crafting takes proficiency with the right tools. Enter that as tools, with /wizard set.
    helpers:
      how: together
      most: 1
      needs:
        - if: tools
          else: A helper needs proficiency with the tools too. Enter that as tools, with /wizard set.
    steps:
      - ask:
          item: {question: What is it?, type: text, default: Crafted item}
          price: {question: What is its market price?, type: amount, min: 1 cp, price_of: item}
        cost: floor(price * craft_materials, craft_rounding)
        time: ceil(price / craft_progress) days
    success: give item {item}

  - name: Brew healing potions
    description: It takes a herbalism kit, and proficiency with it.
    needs:
      - if: tools
        else: Brewing takes proficiency with a herbalism kit. Enter that as tools, with /wizard set.
    steps:
      - ask:
          batch: {question: How many potions?, min: 1, max: 100, default: 1}
        cost: potion_cost * batch
        time: potion_time * batch
    success: give batch items Potion of Healing

  - name: Make a magic item
    description: It takes proficiency in Arcana and the item's tools, and its spells prepared each day. The GM says if the materials can be had.
    approval: yes
    needs: &has_tools
      - if: tools
        else: A magic item takes proficiency with its tools. Enter that as tools, with /wizard set.
      - if: knows_arcana
        else: A magic item takes proficiency in Arcana. Enter that as knows_arcana, with /wizard set.
    helpers: {how: together, most: 1, needs: *has_tools}
    steps:
      - ask:
          item: {question: What is it?, type: text}
          rarity: {question: How rare is it?, choices: [common, uncommon, rare, very rare, legendary]}
          consumable: {question: "Is it used up, like a potion?", default: no}
          base_item: {question: "Built on which weapon, armour or gear?", type: text, default: none}
        remember:
          share: if(consumable, consumable_share, 1)
        cost: magic_cost[rarity] * share
        time: (magic_days[rarity] * share) days
    success:
      - if: base_item != none
        then: use up item {base_item}
      - give item {item}

  - name: Living costs
    every: week
    enabled: upkeep
    steps:
      - cost: 7 * living[lifestyle]
