//! Faults in files of several formats. Each minimum follows from its fault.

use crate::{check, check_text, contains};

#[test]
fn a_log_in_which_a_handle_is_used_after_it_was_closed() {
    let line = |n: usize| format!("12:{:02} open {n}\nread {n} ok\nclose {n}\n", n % 60);
    let mut lines: Vec<String> = (1000..1700).map(line).collect();
    lines.insert(600, "read 1234 ok\n".into());
    let fails = |log: &str| {
        let mut closed = Vec::new();
        log.lines().any(|line| match Vec::from_iter(line.split(' '))[..] {
            ["close", id, ..] if id.parse::<u32>().is_ok() => {
                closed.push(id);
                false
            }
            ["read", id, ..] => closed.contains(&id),
            _ => false,
        })
    };
    check_text(&lines.concat(), fails, "close 0\nread 0", 120);
}

#[test]
fn html_with_a_form_in_a_form() {
    let row = |n| format!("<tr><td class=\"c{n}\">It's {n}</td><td><b>:)</b></td></tr>\n");
    let rows: String = (0..60).map(row).collect();
    let page = format!(
        "<html><form id=\"a\"><table>{rows}<tr><td><form>Go</form></td></tr>{rows}</table></form></html>"
    );
    let fails = |page: &str| {
        let (mut open, mut is_nested) = (Vec::new(), false);
        for tag in page.split('<').skip(1) {
            let Some(name) = tag.split_once('>').and_then(|(tag, _)| tag.split(' ').next()) else {
                return false;
            };
            is_nested |= name == "form" && open.contains(&name);
            match name.strip_prefix('/') {
                Some(name) if open.pop() != Some(name) => return false,
                Some(_) => {}
                None => open.push(name),
            }
        }
        is_nested && open.is_empty()
    };
    check_text(&page, fails, "<form><form></form></form>", 180);
}

#[test]
fn yaml_with_a_port_out_of_range() {
    let service = |n| format!("    web{n}:\n        listen:\n            port: {}\n", 65_500 + n);
    let config = format!("# Production\nservices:\n{}", String::from_iter((0..37).map(service)));
    let fails = |config: &str| {
        let depth = |line: &str| line.len() - line.trim_start().len();
        let port = |line: &str| line.trim().strip_prefix("port: ")?.parse::<u32>().ok();
        config.lines().next().is_some_and(|first| depth(first) == 0)
            && config.lines().zip(config.lines().skip(1)).any(|(key, value)| {
                key.trim() == "listen:" && depth(value) > depth(key) && port(value) > Some(65_535)
            })
    };
    check_text(&config, fails, "listen:\n port: 65536", 110);
}

#[test]
fn a_mail_in_latin_1_with_crlf() {
    let mail =
        b"From: Ren\xe9\r\nSubject: Gr\xfc\xdfe aus K\xf6ln\r\nTo: you\r\n\r\nTsch\xfc\xdf\r\n";
    let fails = |mail: &[u8]| {
        let mut lines = mail.split_inclusive(|&byte| byte == b'\n');
        lines.clone().all(|line| line.ends_with(b"\r\n"))
            && lines.any(|line| line.starts_with(b"Subject:") && !line.is_ascii())
    };
    check("mail.eml", mail, fails, b"Subject:\x80\r\n", 120);
}

#[test]
fn binary_records_with_a_length_each() {
    let record = |kind: u8| [vec![kind, 5 + kind % 7], vec![200 + kind; 5 + usize::from(kind % 7)]];
    let file = [b"\x89REC".to_vec(), (1..30).flat_map(record).flatten().collect()].concat();
    let fails = |file: &[u8]| {
        let (Some(mut rest), mut is_found) = (file.strip_prefix(b"\x89REC"), false) else {
            return false;
        };
        while let [kind, len, tail @ ..] = rest {
            let Some((payload, tail)) = tail.split_at_checked((*len).into()) else { return false };
            is_found |= *kind == 17 && payload.iter().any(|&byte| byte >= 0x80);
            rest = tail;
        }
        is_found && rest.is_empty()
    };
    check("records.bin", &file, fails, b"\x89REC\x11\x01\x80", 750);
}

#[test]
fn a_table_whose_rows_must_be_equally_wide() {
    let row = |n: i32| format!("{n};item {n};{};EUR\n", 25 - n);
    let table = format!("id;name;price;unit\n{}", String::from_iter((0..27).map(row)));
    let fails = |table: &str| {
        let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(';').collect()).collect();
        let price = rows.first().and_then(|header| header.iter().position(|it| *it == "price"));
        rows.iter().all(|row| row.len() == rows[0].len())
            && price.is_some_and(|at| rows.iter().any(|row| row[at].parse().unwrap_or(0) < 0))
    };
    check_text(&table, fails, "price\n-1", 100);
}

#[test]
fn a_large_file_with_three_lines_that_matter() {
    let log: String = (0..60_000).map(|n| format!("{n:05} all is well here\n")).collect();
    let marks = ["00777 ", "31415 ", "59000 "];
    let fails = |log: &str| marks.iter().all(|mark| log.contains(mark));
    check_text(&log, fails, &marks.concat(), 200);
}

#[test]
fn one_long_line() {
    let line = [vec![b'x'; 70_000], b"needle".to_vec(), vec![b'y'; 30_000]].concat();
    check("line", &line, |line| contains(line, b"needle"), b"needle", 50);
}
