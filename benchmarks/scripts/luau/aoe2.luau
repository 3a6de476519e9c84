--!strict
--!native
--!optimize 2
-- The damage that one unit does to another. Upgrades are bits, and small tables say what they come to.

local band, rshift, max, min = bit32.band, bit32.rshift, math.max, math.min

type Cells = { [string]: number }
type Row = { name: string, line: string, attack: Cells, armour: Cells }
type World = {
  units: { Row },
  soldiers: { { unit: string, researched: { string } } },
  attackers: { number },
  foes: { number },
}
type Unit = {
  position: number,
  melee: number,
  pierce: number,
  melee_armour: number,
  pierce_armour: number,
  -- By a foe's position, what gets through in the other classes, which no upgrade changes.
  bonuses: { number },
  weapon_upgrades: number,
  armour_upgrades: number,
  armour_shift: number,
}
type Soldier = { unit: Unit, researched: number }

-- No upgrade makes up for these, so a class that either side lacks comes to nothing.
local NO_ATTACK, NO_ARMOUR = -1000, 1000
local TECHS: Cells = {
  Forging = 0, IronCasting = 1, BlastFurnace = 2, Fletching = 3, BodkinArrow = 4, Bracer = 5, Chemistry = 6,
  ScaleMail = 7, ChainMail = 8, PlateMail = 9, ScaleBarding = 10, ChainBarding = 11, PlateBarding = 12,
  PaddedArcherArmour = 13, LeatherArcherArmour = 14, RingArcherArmour = 15,
  Bloodlines = 16, Husbandry = 17, Squires = 18,
}
local BLADES, ARROWS, CHEMISTRY = 0x07, 0x38, 0x40
local WEAPONS: Cells = { Foot = BLADES, Rider = BLADES, Bow = ARROWS + CHEMISTRY, MountedBow = ARROWS + CHEMISTRY }
local FIRST_ARMOUR: { [string]: number? } = {
  Foot = TECHS.ScaleMail, Rider = TECHS.ScaleBarding,
  Bow = TECHS.PaddedArcherArmour, Gun = TECHS.PaddedArcherArmour, MountedBow = TECHS.PaddedArcherArmour,
}

-- For each mask plus 1, the sum of the gains of its bits.
local function sums(gains: { number }): { number }
  local totals = { 0 }
  for _, gain in ipairs(gains) do
    local count = #totals
    for without = 1, count do
      totals[count + without] = totals[without] + gain
    end
  end
  return totals
end

local MELEE_ATTACK, PIERCE_ATTACK = sums({ 1, 1, 2, 0, 0, 0, 0 }), sums({ 0, 0, 0, 1, 1, 1, 1 })
local MELEE_ARMOUR, PIERCE_ARMOUR = sums({ 1, 1, 1 }), sums({ 1, 1, 2 })

local function damage(attacker: Soldier, foe: Soldier): number
  local own, other = attacker.unit, foe.unit
  local weapons = band(attacker.researched, own.weapon_upgrades) + 1
  local armours = band(rshift(foe.researched, other.armour_shift), other.armour_upgrades) + 1
  local total = max(0, own.melee + MELEE_ATTACK[weapons] - other.melee_armour - MELEE_ARMOUR[armours])
    + max(0, own.pierce + PIERCE_ATTACK[weapons] - other.pierce_armour - PIERCE_ARMOUR[armours])
    + own.bonuses[other.position]
  return min(max(total, 1), 999)
end

local function bonus(attack: Cells, armour: Cells): number
  local total = 0
  for class, amount in pairs(attack) do
    if class ~= "Melee" and class ~= "Pierce" then
      total += max(0, amount - (armour[class] or NO_ARMOUR))
    end
  end
  return total
end

local function unit_at(position: number, rows: { Row }): Unit
  local row, bonuses = rows[position], {}
  for foe, other in ipairs(rows) do
    bonuses[foe] = bonus(row.attack, other.armour)
  end
  return {
    position = position,
    melee = row.attack.Melee or NO_ATTACK,
    pierce = row.attack.Pierce or NO_ATTACK,
    melee_armour = row.armour.Melee or NO_ARMOUR,
    pierce_armour = row.armour.Pierce or NO_ARMOUR,
    bonuses = bonuses,
    weapon_upgrades = row.name == "Scorpion" and CHEMISTRY or WEAPONS[row.line] or 0,
    armour_upgrades = FIRST_ARMOUR[row.line] and 7 or 0,
    armour_shift = FIRST_ARMOUR[row.line] or 0,
  }
end

local function unit_against_unit(world: World): (log: { number }?) -> number
  local units: { [string]: Unit }, soldiers: { Soldier } = {}, {}
  for position, row in ipairs(world.units) do
    units[row.name] = unit_at(position, world.units)
  end
  for position, soldier in ipairs(world.soldiers) do
    local researched = 0
    for _, tech in ipairs(soldier.researched) do
      researched += 2 ^ TECHS[tech]
    end
    soldiers[position] = { unit = units[soldier.unit], researched = researched }
  end
  local attackers, foes = world.attackers, world.foes
  return function(log: { number }?): number
    local sum = 0
    for fight = 1, #attackers do
      local dealt = damage(soldiers[attackers[fight]], soldiers[foes[fight]])
      sum += dealt
      if log then
        log[fight] = dealt
      end
    end
    return sum
  end
end

return { unit_against_unit = unit_against_unit }
