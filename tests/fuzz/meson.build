# With -Dfuzz=true these are libFuzzer programs, which tools/fuzz runs. Otherwise each is a test
# that runs its seeds, among which are the inputs that once found a fault.
fuzz_targets = 'adapter api aseprite flags frames image ldtk map memo message online package palette patch pico8 reload replay sample save sealed settings sound symbols tiled'.split()

fuzz_shared = static_library('fuzz', 'fuzz.c', dependencies: unix_program)
fuzz_programs = []
foreach name : fuzz_targets
  program = executable(
    name,
    name + '_fuzz.c',
    get_option('fuzz') ? [] : 'seeds.c',
    link_whole: fuzz_shared,
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
    dependencies: unix_program,
  )
  fuzz_programs += program
  seeds = run_command(find, 'tests/fuzz/seeds' / name / '*', check: true).stdout().split()
  test(name, program, args: seeds, suite: 'fuzz', workdir: root, timeout: 600)
endforeach
alias_target('fuzzers', fuzz_programs)
