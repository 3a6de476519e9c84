//! Many files in one input, as `tail -v -n +1` prints them: each under a line `==> name <==`.

use effects_compiler::options::Options;

/// Options that read the input's files and no others. What comes before the first header is `main`.
pub fn in_memory(main: &str, input: &[u8]) -> Options {
    let mut files = vec![(main, Vec::new())];
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        match header(line) {
            Some(name) => files.push((name, Vec::new())),
            None => files.last_mut().unwrap().1.extend(line),
        }
    }
    let mut options = Options { reads_test_rows: true, ..Options::default() };
    options.memory.without_disk = true;
    for (name, contents) in files {
        options.memory.insert(name.as_ref(), &contents);
    }
    options
}

fn header(line: &[u8]) -> Option<&str> {
    str::from_utf8(line).ok()?.strip_prefix("==> ")?.strip_suffix(" <==\n")
}
