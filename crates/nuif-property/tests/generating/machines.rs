use nuif_property::prelude::*;

fn minimal_steps<S: Default>(machine: &Machine<S>, seed: u64) -> Vec<String> {
    let report =
        Runner::new().seed(seed).cases(5000).run(|src| machine.run(src, &mut S::default()));
    report.failures()[0].inputs().map(str::to_owned).collect()
}

#[test]
fn deleting_a_step_rechecks_the_preconditions_of_the_rest() {
    let mut machine = Machine::<Vec<u8>>::new();
    machine.rule("push", |stack, src| stack.push(src.draw(any())));
    machine
        .rule("pop", |stack, _| assert!(stack.pop().unwrap() < 10 || stack.is_empty()))
        .when(|stack| !stack.is_empty());
    for seed in 0..10 {
        assert_eq!(minimal_steps(&machine, seed), ["push(0)", "push(10)", "pop()"]);
    }
}

#[test]
fn shrinking_the_initial_state_rechecks_preconditions() {
    let mut machine = Machine::<u8>::new();
    machine.rule("spend", |credit, _| *credit -= 5).when(|credit| *credit >= 5);
    let report = Runner::new().seed(1).run(|src| {
        let start = src.draw(any::<u8>());
        let mut credit = start;
        machine.run(src, &mut credit);
        assert!(start - credit < 10);
    });
    assert_eq!(report.failures().len(), 1);
    assert_eq!(report.failures()[0].inputs().collect::<Vec<_>>(), ["10", "spend()", "spend()"]);
}

#[test]
fn invariants_run_at_the_start_and_after_every_step() {
    let mut machine = Machine::<bool>::new();
    machine.rule("toggle", |is_on, _| *is_on = !*is_on);
    machine.steps(2..=2).invariant(|is_on| assert!(!is_on));
    assert_eq!(minimal_steps(&machine, 1), ["toggle()"]);
    let at_start = Runner::new().run(|src| machine.run(src, &mut true));
    assert_eq!(at_start.failures()[0].inputs().count(), 0);
}

#[test]
fn steps_with_many_draws_go_whole_and_the_rest_keep_their_values() {
    let mut machine = Machine::<()>::new();
    machine.rule("noise", |(), src| (0..30).for_each(|_| drop(src.draw(strings()))));
    machine.rule("check", |(), src| {
        assert!(src.draw_as("low", any::<u8>()) < 3 || src.draw(any::<u8>()) < 7)
    });
    assert_eq!(minimal_steps(&machine, 1), ["check(low: 3, 7)"]);
}

#[test]
fn a_rejected_rule_neither_ends_the_case_nor_uses_a_step() {
    let mut machine = Machine::<u32>::new();
    machine.rule("refuse", |_, src| src.reject());
    machine.rule("count", |count, _| *count += 1);
    machine.steps(10..=10);
    let report = Runner::new().seed(1).cases(256).run(|src| {
        let mut count = 0;
        machine.run(src, &mut count);
        assert_eq!(count, 10);
    });
    assert!(
        report.passed() && report.cases() == 256 && !report.to_string().contains(" rejected,"),
        "{report}"
    );
}

#[test]
fn an_error_of_a_rule_fails_the_case_at_its_step() {
    let mut machine = Machine::<u8>::new();
    machine.rule("add", |count, _| *count += 1);
    machine.try_rule("check", |count, src| {
        src.assume(*count > 0);
        if src.draw(any::<u8>()) < 9 { Ok(()) } else { Err(format!("{count} is wrong")) }
    });
    for seed in 0..10 {
        let report = Runner::new().seed(seed).run(|src| machine.run(src, &mut 0));
        let [failure] = report.failures() else { panic!("{report}") };
        assert_eq!(failure.inputs().collect::<Vec<_>>(), ["add()", "check(9)"]);
        assert_eq!(failure.message(), r#""1 is wrong""#);
    }
}

#[test]
fn a_plain_rule_tells_its_closure_to_return_nothing() {
    let mut machine = Machine::<()>::new();
    machine.rule("inferred", |(), src| src.draw(any()));
    machine.rule("diverging", |(), _| panic!("it ran"));
    assert_eq!(minimal_steps(&machine, 1), ["diverging()"]);
}

#[test]
fn a_case_ends_when_no_rule_applies() {
    let mut machine = Machine::<u32>::new();
    machine.rule("count", |count, _| *count += 1).weight(|count| 3 - count);
    machine.steps(10..);
    Runner::new().seed(1).check(|src| {
        let mut count = 0;
        machine.run(src, &mut count);
        assert_eq!(count, 3);
    });
}

#[test]
fn pools_follow_what_rules_create() {
    #[derive(Default)]
    struct Files {
        names: Pool<usize>,
        writes: Vec<u32>,
    }
    let mut machine = Machine::<Files>::new();
    machine.rule("create", |files, src| {
        files.names.add(src, files.writes.len());
        files.writes.push(0);
    });
    machine.rule("write", |files, src| files.writes[src.draw(files.names.picks())] += 1);
    machine.invariant(|files| assert!(files.writes.iter().all(|writes| *writes < 2)));
    for seed in 0..10 {
        assert_eq!(minimal_steps(&machine, seed), ["create()", "write(0)", "write(0)"]);
    }
}
