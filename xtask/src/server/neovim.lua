-- Edits two rulesets in Neovim. The argument is an empty folder. An error makes Neovim exit with 1.
-- luacheck: globals vim

vim.cmd.cd(vim.fn.fnameescape(arg[1]))
local PATIENCE_MS = 60000

local function wait_for(what, is_so)
  if not vim.wait(PATIENCE_MS, is_so, 10) then
    error('gave up waiting for ' .. what .. '. The diagnostics are ' .. vim.inspect(vim.diagnostic.get()))
  end
  print('ok: ' .. what)
end

local function open(name)
  vim.cmd.edit(name)
  wait_for('the server to attach to ' .. name, function()
    return #vim.lsp.get_clients({ bufnr = 0, name = 'effects' }) == 1
  end)
end

local function has_line(buffer, line)
  return vim.list_contains(vim.api.nvim_buf_get_lines(vim.fn.bufnr(buffer), 0, -1, false), line)
end

local function go_to(pattern)
  assert(vim.fn.search(pattern, 'cw') > 0, 'the file lacks ' .. pattern)
end

local function ask(method)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  local _, response = next(assert(vim.lsp.buf_request_sync(0, 'textDocument/' .. method, params, PATIENCE_MS)))
  return response.result
end

local function has_diagnostic(words)
  return vim.iter(vim.diagnostic.get()):find(function(each) return each.message:find(words, 1, true) end)
end

local function wait_until_clean()
  wait_for('the diagnostics to go', function() return #vim.diagnostic.get() == 0 end)
end

vim.fn.writefile({ 'name,power', 'Axe,12', 'Sword,7' }, 'weapons.csv')
vim.fn.writefile({
  'kind Weapon(power: 1..99) from "weapons.csv"\r',
  'fact Held: Weapon\r',
  'effect Damage = Held.power\r',
  'rule Edge "é🐉": Damage +5 when Held == Sword\r',
  'test "an axe" { expect Damage = 12 }\r',
}, 'hero.rules')
open('hero.rules')

wait_for('a diagnostic', function() return #vim.diagnostic.get(0) == 1 end)
local mistake = vim.diagnostic.get(0)[1]
local marked = vim.api.nvim_buf_get_text(0, mistake.lnum, mistake.col, mistake.end_lnum, mistake.end_col, {})[1]
assert(marked == '==', 'the diagnostic is on ' .. marked)
go_to('==')
vim.lsp.buf.code_action({ apply = true })
wait_until_clean()
assert(has_line('%', 'rule Edge "é🐉": Damage +5 when Held = Sword'))

vim.cmd('%s/Damage = 12/Damage = 13/')
wait_for('a failing test', function() return has_diagnostic('12') end)
wait_for('an inlay hint', function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
vim.cmd('%s/Damage = 13/Damage  =12/')
vim.lsp.buf.format({ timeout_ms = PATIENCE_MS })
assert(has_line('%', 'test "an axe" { expect Damage = 12 }'), 'the file was not formatted')
wait_until_clean()

go_to('Sword')
wait_for('semantic tokens', function() return #(vim.lsp.semantic_tokens.get_at_pos() or {}) > 0 end)
assert(ask('hover').contents.value:find('7'), 'hover lacks the power')
assert(ask('completion')[1].label == 'Axe', 'completion lacks the weapons')
assert(vim.uri_to_fname(ask('definition')[1].uri):find('weapons.csv$'), 'the definition is not in the spreadsheet')

vim.fn.writefile({ 'name,power', 'Axe,12', 'Sword,plenty' }, 'weapons.csv')
wait_for('a change on disk', function() return has_diagnostic('plenty') end)
vim.fn.writefile({ 'name,power', 'Axe,12', 'Sword,7' }, 'weapons.csv')
wait_until_clean()

local header = { '[datafile]', 'options = "+Freeciv-3.2-ruleset"', 'format_version = 30' }
local function write_sections(name, lines)
  vim.fn.writefile(vim.list_extend(vim.deepcopy(header), lines), name)
end
write_sections('techs.ruleset', { '[advance_song]', 'name = _("Song")', 'req1 = "None"', 'req2 = "None"' })
write_sections('effects.ruleset', {
  '[effect_joy]',
  'type = "Make_Happy"',
  'value = 1',
  'reqs = { "type", "name", "range"',
  '  "Tech", "Sonk", "Player"',
  '}',
})
open('effects.ruleset')
wait_for('an unknown tech', function() return has_diagnostic('did you mean `Song`?') end)
vim.cmd('%s/Sonk/Song/')
wait_until_clean()
go_to('Song')
vim.lsp.buf.rename('Chanté')
wait_for('a rename', function() return has_line('%', '  "Tech", "Chanté", "Player"') end)
assert(has_line('techs.ruleset', 'name = _("Chanté")'), 'the tech was not renamed')
wait_until_clean()
