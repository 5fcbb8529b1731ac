local results = { passed = 0, failed = 0 }

local function test(title, body)
  local ok, problem = pcall(body)
  local outcome = ok and 'passed' or 'failed'
  results[outcome] = results[outcome] + 1
  io.write(ok and 'ok   ' or 'FAIL ', title, problem and (': ' .. problem) or '', '\n')
end

local function wait_for_errors(count, buffer)
  local function found() return #vim.diagnostic.get(buffer or 0, { severity = vim.diagnostic.severity.ERROR }) end
  assert(vim.wait(30000, function() return found() == count end), ('%d errors, not %d'):format(found(), count))
end

local function move_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V]] .. text) > 0, 'no ' .. text)
end

local function ask(method)
  local client = vim.lsp.get_clients({ name = 'toolcheck' })[1]
  return client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 30000, 0).result
end

test('JSON gets its findings', function()
  vim.cmd.edit('request.json')
  wait_for_errors(3)
end)

test('Check Workspace reports on a closed file', function()
  vim.lsp.get_clients({ name = 'toolcheck' })[1]:exec_cmd({ command = 'toolcheck.checkWorkspace' })
  wait_for_errors(3, vim.fn.bufadd('agent.ts'))
end)

test('hover and completion answer', function()
  move_to('claude-opus-5-5')
  assert(ask('textDocument/hover').contents.value:find('Claude Opus 5', 1, true))
  assert(vim.iter(ask('textDocument/completion').items):any(function(item) return item.label == 'claude-haiku-5-5' end))
end)

test('a quick fix clears its finding', function()
  move_to('weather.current')
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  wait_for_errors(2)
end)

test('the safe fixes are applied together', function()
  vim.lsp.buf.code_action({ apply = true, context = { only = { 'source.fixAll.toolcheck' } } })
  wait_for_errors(1)
end)

test('TypeScript gets its findings, and they follow an edit', function()
  vim.cmd.edit('agent.ts')
  vim.cmd([[%substitute/orders\.find/find_order/]])
  wait_for_errors(2)
end)

io.write(('%d passed, %d failed\n'):format(results.passed, results.failed))
os.exit(results.failed == 0 and 0 or 1)
