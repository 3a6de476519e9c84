--!strict
--!native
--!optimize 2
-- A character's sheet and hit, each in one pass over its affixes. Amounts with decimals are in millionths.

local band, bor, floor, max, min = bit32.band, bit32.bor, math.floor, math.max, math.min

type Numbers = { number }
type Names = { [string]: number }
type Modifier = { name: string, roll: number, element: string?, into: string?, tags: { string }? }
type Character = { level: number, modifiers: { Modifier } }
type Skill = { tags: { string }, element: string, damage: number }
type World = { characters: { Character }, order: Numbers, skills: { Skill }, used: Numbers }
type Gem = { tags: number, element: number, damage: number }

local TAGS: Names = {
  Attack = 1, Spell = 2, Physical = 4, Lightning = 8, Cold = 16, Fire = 32, Chaos = 64, Elemental = 128,
}
local ELEMENTS: Names = { Physical = 1, Lightning = 2, Cold = 3, Fire = 4, Chaos = 5 }
local ELEMENT_TAGS: Numbers = {
  TAGS.Physical, TAGS.Lightning + TAGS.Elemental, TAGS.Cold + TAGS.Elemental, TAGS.Fire + TAGS.Elemental, TAGS.Chaos,
}
local FIRE = 4

-- What an affix changes. Up to `UNREAD` they only add up. A resistance is followed by those of the other elements.
local STRENGTH, LIFE, MANA, ACCURACY, EVASION, ARMOUR, REDUCED_TAKEN, CHARGES = 1, 2, 3, 4, 5, 6, 7, 8
local RESISTANCE, MAX_RESISTANCE, UNREAD = 9, 14, 19
local LESS_TAKEN, IGNITE, INCREASED, MORE, ADDED_FIRE, CONVERTED = 20, 21, 22, 23, 24, 25
local FIRE_RESISTANCE, MAX_FIRE_RESISTANCE = RESISTANCE + FIRE - 1, MAX_RESISTANCE + FIRE - 1
local STATS: Names = {
  OfTheBrute = STRENGTH, Healthy = LIFE, Azure = MANA, Precise = ACCURACY, Blurred = EVASION, Plated = ARMOUR,
  Sheltered = REDUCED_TAKEN, Restless = CHARGES, Warding = RESISTANCE, Purity = MAX_RESISTANCE,
  Fortified = LESS_TAKEN, Ignite = IGNITE, Increased = INCREASED, Searing = INCREASED, Controlled = MORE,
  FrenzyCharge = MORE, Flaming = ADDED_FIRE, Conversion = CONVERTED,
}
local WANTED: Names = { Searing = TAGS.Fire + TAGS.Spell, Controlled = TAGS.Spell, Flaming = TAGS.Attack }

local function zeros(count: number): Numbers
  local numbers = {}
  for position = 1, count do
    numbers[position] = 0
  end
  return numbers
end

-- Every call works in these, so that none allocates.
local totals, multipliers, increases = zeros(UNREAD), zeros(16), zeros(32)
local converted, leaving = zeros(25), zeros(5)

-- Each product is cut, so the greatest multiplier must come first.
local function insert_multiplier(count: number, percentage: number)
  while count > 0 and multipliers[count] < percentage do
    multipliers[count + 1] = multipliers[count]
    count -= 1
  end
  multipliers[count + 1] = percentage
end

local function multiplied(amount: number, count: number): number
  for position = 1, count do
    amount = floor(amount * multipliers[position] / 100)
  end
  return amount
end

-- A hero is its level, and then three numbers for each affix: its stat, its roll, and its tags or its conversion.
local function work_out_sheet(hero: Numbers, out: Numbers)
  local sums, lessened, ignite = totals, 0, 0
  sums[STRENGTH], sums[LIFE], sums[MANA], sums[ACCURACY], sums[EVASION], sums[ARMOUR] = 20, 38, 34, 0, 0, 0
  sums[REDUCED_TAKEN], sums[CHARGES], sums[FIRE_RESISTANCE], sums[MAX_FIRE_RESISTANCE] = 0, 3, -60, 75
  for at = 2, #hero, 3 do
    local stat = hero[at]
    if stat <= UNREAD then
      sums[stat] += hero[at + 1]
    elseif stat == LESS_TAKEN then
      insert_multiplier(lessened, 100 - hero[at + 1])
      lessened += 1
    elseif stat == IGNITE then
      ignite = max(ignite, hero[at + 1])
    end
  end
  local level, strength = hero[1], sums[STRENGTH]
  local life, mana = sums[LIFE] + 12 * level + floor(strength / 2), sums[MANA] + 6 * level
  local resistance = min(sums[FIRE_RESISTANCE], sums[MAX_FIRE_RESISTANCE], 90)
  local exposure = multiplied((100 - resistance) * (100 - sums[REDUCED_TAKEN]) * 100, lessened)
  out[1], out[2], out[3], out[4] = strength, life, mana, floor(175 * mana / 1000 + 0.5) * 1e5
  out[5], out[6], out[7] = sums[ACCURACY], sums[EVASION], sums[ARMOUR]
  out[8] = exposure == 0 and 0 or floor(life * 1e6 / exposure + 0.5)
  out[9], out[10] = sums[CHARGES], floor(9 * ignite * exposure / 1e6 + 0.5) * 1e5
end

local function damage(tags: number, flat: number, increased: number, more: number): number
  local percentage = 100
  for at = 1, increased, 2 do
    local wanted = increases[at]
    if band(tags, wanted) == wanted then
      percentage += increases[at + 1]
    end
  end
  return multiplied(flat * percentage * 1e4, more)
end

-- Adds a share of some flat damage to an element's total, and passes on what is converted.
local function follow(out: Numbers, element: number, tags: number, flat: number, share: number, increased: number,
    more: number)
  tags = bor(tags, ELEMENT_TAGS[element])
  out[element] += damage(tags, flat, increased, more) * share
  if leaving[element] > 0 then
    local percent = share / max(100, leaving[element])
    for new = element + 1, 5 do
      local percentage = converted[element * 5 + new - 5]
      if percentage > 0 then
        follow(out, new, tags, flat, percent * percentage, increased, more)
      end
    end
  end
end

local function work_out_hit(hero: Numbers, gem: Gem, out: Numbers)
  local tags, increased, more, fire, converts = gem.tags, 0, 0, 0, false
  for at = 2, #hero, 3 do
    local stat = hero[at]
    if stat >= INCREASED then
      local roll, detail = hero[at + 1], hero[at + 2]
      if stat == INCREASED then
        increases[increased + 1], increases[increased + 2] = detail, roll
        increased += 2
      elseif stat == CONVERTED then
        local old = floor((detail + 4) / 5)
        converted[detail] += roll
        leaving[old] += roll
        converts = true
      elseif band(tags, detail) == detail then
        if stat == MORE then
          insert_multiplier(more, 100 + roll)
          more += 1
        else
          fire += roll
        end
      end
    end
  end
  out[1], out[2], out[3], out[4], out[5] = 0, 0, 0, 0, 0
  local element, flat = gem.element, gem.damage
  if element == FIRE then
    flat += fire
  elseif fire > 0 then
    follow(out, FIRE, tags, fire, 1, increased, more)
  end
  follow(out, element, tags, flat, 1, increased, more)
  for dealt = min(element, FIRE), 5 do
    if out[dealt] > 0 then
      -- A share is not exact, so a whole number of millionths may have come out just below itself.
      out[dealt] = floor(floor(out[dealt] + 1e-4) * max(0, 100 - leaving[dealt]) / 1e8 + 0.5)
    end
  end
  if converts then
    leaving[1], leaving[2], leaving[3], leaving[4], leaving[5] = 0, 0, 0, 0, 0
    for at = 2, #hero, 3 do
      if hero[at] == CONVERTED then
        converted[hero[at + 2]] = 0
      end
    end
  end
end

local function mask(tags: { string }): number
  local bits = 0
  for _, tag in ipairs(tags) do
    bits += TAGS[tag]
  end
  return bits
end

local function affix(modifier: Modifier): (number, number, number)
  local name, roll = modifier.name, modifier.roll
  local stat = STATS[name] or UNREAD
  if modifier.element and modifier.into then
    return stat, roll, ELEMENTS[modifier.element] * 5 + ELEMENTS[modifier.into] - 5
  elseif modifier.element then
    return stat + ELEMENTS[modifier.element] - 1, roll, 0
  end
  return stat, name == "FrenzyCharge" and 4 * roll or roll, modifier.tags and mask(modifier.tags) or WANTED[name] or 0
end

local function heroes_of(characters: { Character }): { Numbers }
  local heroes = {}
  for position, character in ipairs(characters) do
    local hero = table.create(1 + 3 * #character.modifiers, character.level)
    for count, modifier in ipairs(character.modifiers) do
      hero[3 * count - 1], hero[3 * count], hero[3 * count + 1] = affix(modifier)
    end
    heroes[position] = hero
  end
  return heroes
end

local function append(log: Numbers, answers: Numbers)
  for _, answer in ipairs(answers) do
    table.insert(log, answer)
  end
end

local function sheet(world: World): (log: Numbers?) -> ()
  local heroes, order, out = heroes_of(world.characters), world.order, zeros(10)
  return function(log: Numbers?)
    for call = 1, #order do
      work_out_sheet(heroes[order[call]], out)
      if log then
        append(log, out)
      end
    end
  end
end

local function hit(world: World): (log: Numbers?) -> ()
  local heroes, order, used, out = heroes_of(world.characters), world.order, world.used, zeros(5)
  local gems: { Gem } = {}
  for position, skill in ipairs(world.skills) do
    gems[position] = { tags = mask(skill.tags), element = ELEMENTS[skill.element], damage = skill.damage }
  end
  return function(log: Numbers?)
    for call = 1, #order do
      work_out_hit(heroes[order[call]], gems[used[call]], out)
      if log then
        append(log, out)
      end
    end
  end
end

return { sheet = sheet, hit = hit }
