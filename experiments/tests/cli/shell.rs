use crate::program::{command, refusal, text};

#[test]
fn completions_name_the_commands() {
    for shell in ["bash", "ZSH", "fish"] {
        assert!(text(&["completions", shell]).contains("completions"));
    }
}

#[test]
fn a_mistyped_command_is_told_the_nearest() {
    assert!(refusal(&["completion", "bash"]).contains("'completions'"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(&["completions", "bash"]).stdout(writer).output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
}
