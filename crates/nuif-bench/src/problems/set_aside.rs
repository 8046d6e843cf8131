//! Fifteen problems that were kept from the shrinker until it was finished. They have been looked at
//! since, so the next blind test needs new ones.
//!
//! They were written in pairs with those of [`varied`](super::varied), and a coin split each pair.
//! Each comment derives the minimum from the fault.

use nuif_property::prelude::*;

use super::is;
use crate::Problem;

/// One of each kind.
pub fn all() -> Vec<Problem> {
    vec![
        price_drop(),
        steep_line(),
        exact_change(),
        balanced_ledger(),
        key_column(),
        packet_flags(),
        late_meeting(),
        total_in_cents(),
        lost_cent(),
        path_traversal(),
        run_of_pages(),
        task_order(),
        repeated_key(),
        funded_by_transfer(),
        last_of_sorted(),
    ]
}

/// A drop takes two prices. The first is at its bound, and the second a full tenth below it.
fn price_drop() -> Problem {
    let drops =
        |pair: &[u32]| pair[0] >= 2000 && (90 * pair[0]..=95 * pair[0]).contains(&(100 * pair[1]));
    Problem::new(
        "price drop",
        vecs(ints(1..=50_000u32)),
        move |prices| prices.windows(2).any(drops),
        is([2000, 1800]),
    )
}

/// At the steepest slope a length of 110 takes a run of 58.3, so the least whole run is 59. The rise
/// must then be between 92.9 and 94.4.
fn steep_line() -> Problem {
    let extent = floats(0.0..1000.0f64);
    Problem::new(
        "steep line",
        (extent, extent),
        |(run, rise)| run.hypot(*rise) >= 110.0 && (1.5..=1.6).contains(&(rise / run)),
        is((59.0, 93.0)),
    )
}

/// The small coins make at most 300, so four quarters are needed. Nickels make at most 100 of the
/// remaining 285, which takes 19 dimes and leaves 19 nickels.
fn exact_change() -> Problem {
    let coins = ints(0..=20u32);
    Problem::new(
        "exact change",
        (coins, coins, coins),
        |(quarters, dimes, nickels)| 25 * quarters + 10 * dimes + 5 * nickels == 385,
        is((4, 19, 19)),
    )
}

/// A debit of 40 takes two credits to balance. The debit is the earlier variant, so it comes first,
/// and the first credit is least when the second is at its maximum.
fn balanced_ledger() -> Problem {
    #[derive(Debug, PartialEq, Generate)]
    enum Entry {
        Debit(#[generate(from = ints(1..=60))] i32),
        Credit(#[generate(from = ints(1..=25))] i32),
    }
    use Entry::{Credit, Debit};
    let signed = |entry: &Entry| match entry {
        Debit(amount) => *amount,
        Credit(amount) => -amount,
    };
    Problem::new(
        "balanced ledger",
        any::<Vec<Entry>>(),
        move |entries| {
            entries.iter().map(signed).sum::<i32>() == 0
                && entries.iter().any(|entry| signed(entry) >= 40)
        },
        is([Debit(40), Credit(15), Credit(25)]),
    )
}

/// One column is enough, which must be the key. It takes two rows to be out of order.
fn key_column() -> Problem {
    let tables = ints(1..=6usize).flat_map(|width| {
        let header = vecs(select(["text", "number", "key"])).len(width..=width);
        (header, vecs(vecs(ints(0..100u8)).len(width..=width)))
    });
    Problem::new(
        "key column",
        tables,
        |(header, rows)| {
            (0..header.len()).any(|at| header[at] == "key" && !rows.is_sorted_by_key(|row| row[at]))
        },
        is((vec!["key"], vec![vec![1], vec![0]])),
    )
}

/// The options need their bit. Setting the bit that leaves out the checksum saves a choice, and every
/// other bit stays clear. One option and one byte of payload are enough.
fn packet_flags() -> Problem {
    const ACKNOWLEDGES: u8 = 1;
    const HAS_OPTIONS: u8 = 4;
    const UNCHECKED: u8 = 32;
    let packets = from_fn(|src| {
        let flags = src.draw(any::<u8>());
        let acknowledged = (flags & ACKNOWLEDGES != 0).then(|| src.draw(any::<u16>()));
        let options = if flags & HAS_OPTIONS != 0 { src.draw(bytes()) } else { Vec::new() };
        let checksum = (flags & UNCHECKED == 0).then(|| src.draw(any::<u32>()));
        (flags, acknowledged, options, checksum, src.draw(bytes()))
    });
    Problem::new(
        "packet flags",
        packets,
        |(_, _, options, _, payload)| options.iter().any(|kind| *kind >= 64) && !payload.is_empty(),
        is((HAS_OPTIONS | UNCHECKED, None, vec![64], None, vec![0])),
    )
}

/// The longest meeting ends after 17:30 if it starts at 14:31, and none that starts earlier does.
fn late_meeting() -> Problem {
    Problem::new(
        "late meeting",
        (ints(0..24u32), ints(0..60u32), ints(0..=180u32)),
        |(hour, minute, length)| *hour < 17 && hour * 60 + minute + length > 17 * 60 + 30,
        is((14, 31, 180)),
    )
}

/// The price is least at the largest quantity, and nine items pass 32,767 cents from 36.41 on.
fn total_in_cents() -> Problem {
    Problem::new(
        "total in cents",
        (ints(0..1000u32), ints(0..100u32), ints(1..=9u32)),
        |(dollars, cents, quantity)| i16::try_from((dollars * 100 + cents) * quantity).is_err(),
        is((36, 41, 9)),
    )
}

/// About one price in fifteen loses a cent. Counting up, the first is 0.29, which gives 28.999… cents.
fn lost_cent() -> Problem {
    Problem::new(
        "lost cent",
        ints(0..=1_000_000u32).map(|cents| f64::from(cents) / 100.0),
        |price| (price * 100.0).trunc() != (price * 100.0).round(),
        is(0.29),
    )
}

/// The guard refuses a leading `..`, so the path goes down once, by the simplest name, and up twice.
fn path_traversal() -> Problem {
    let escapes = |path: &str| {
        let step =
            |depth: u32, part| if part == ".." { depth.checked_sub(1) } else { Some(depth + 1) };
        path.split('/').skip(1).try_fold(0, step).is_none()
    };
    Problem::new(
        "path traversal",
        regex(r"(/([a-z]{1,4}|\.\.)){1,8}"),
        move |path| !path.starts_with("/..") && escapes(path),
        is("/a/../.."),
    )
}

/// Three pages in a row must lie in two words of a bitmap. The first such run ends at 16.
fn run_of_pages() -> Problem {
    Problem::new(
        "run of pages",
        btree_sets(ints(0..64u32)),
        |pages| {
            pages.iter().any(|first| {
                first / 16 != (first + 2) / 16 && pages.range(first..=&(first + 2)).count() == 3
            })
        },
        |pages| pages.iter().eq(&[14, 15, 16]),
    )
}

/// Each choice swaps a later task into the next place, and the nearest is simplest. 0 and 1 stay. Then
/// 3, 5 and 6 are in turn the nearest that may run, and 2, 4 and 7 follow with no swap.
fn task_order() -> Problem {
    Problem::new(
        "task order",
        permutations(0..8u8),
        |order| order.iter().filter(|task| [2, 4, 6].contains(task)).eq(&[6, 2, 4]),
        is([0, 1, 3, 5, 6, 2, 4, 7]),
    )
}

/// One object with two empty keys. `Null` is the only value of one choice, and `Bool(false)` is the
/// first of two.
fn repeated_key() -> Problem {
    #[derive(Debug, PartialEq, Generate)]
    enum Json {
        Null,
        Bool(bool),
        Number(i32),
        List(Vec<Json>),
        Object(Vec<(String, Json)>),
    }
    fn is_ambiguous(json: &Json) -> bool {
        match json {
            Json::List(items) => items.iter().any(is_ambiguous),
            Json::Object(members) => members.iter().any(|(key, value)| {
                is_ambiguous(value)
                    || members.iter().any(|other| other.0 == *key && other.1 != *value)
            }),
            _ => false,
        }
    }
    let members = vec![(String::new(), Json::Null), (String::new(), Json::Bool(false))];
    Problem::new("repeated key", any::<Json>(), is_ambiguous, is(Json::Object(members)))
}

/// Two accounts, a deposit and a transfer. Opening is the first rule, so both are opened first, and
/// the money goes from the older to the newer.
fn funded_by_transfer() -> Problem {
    #[derive(Debug, PartialEq)]
    enum Step {
        Open,
        Deposit(usize, u32),
        Transfer(usize, usize, u32),
    }
    #[derive(Default)]
    struct Bank {
        accounts: Pool<usize>,
        balances: Vec<u32>,
        steps: Vec<Step>,
    }
    use Step::{Deposit, Open, Transfer};
    let run = |src: &mut Source| {
        let mut machine = Machine::<Bank>::new();
        machine.rule("open", |bank, src| {
            bank.accounts.add(src, bank.balances.len());
            bank.balances.push(0);
            bank.steps.push(Open);
        });
        machine.rule("deposit", |bank, src| {
            let (to, amount) = src.draw((bank.accounts.picks(), ints(1..=100)));
            bank.balances[to] += amount;
            bank.steps.push(Deposit(to, amount));
        });
        machine.rule("transfer", |bank, src| {
            let (from, to, amount) =
                src.draw((bank.accounts.picks(), bank.accounts.picks(), ints(1..=100)));
            assume(from != to && bank.balances[from] >= amount);
            bank.balances[from] -= amount;
            bank.balances[to] += amount;
            bank.steps.push(Transfer(from, to, amount));
        });
        let mut bank = Bank::default();
        machine.run(src, &mut bank);
        (bank.steps, bank.balances)
    };
    let fails = |(steps, balances): &(Vec<Step>, Vec<u32>)| {
        let has_deposit =
            |account| steps.iter().any(|step| matches!(step, Deposit(to, _) if *to == account));
        (0..balances.len()).any(|account| balances[account] >= 60 && !has_deposit(account))
    };
    let steps = vec![Open, Open, Deposit(0, 60), Transfer(0, 1, 60)];
    Problem::drawing("funded by transfer", run, fails, is((steps, vec![0, 60])))
}

/// Three keys are needed. The first can be 0, the middle one is at its bound, and the last is one more
/// and is the one sought.
fn last_of_sorted() -> Problem {
    let keys = ints(0..100u32);
    let fails = |(list, sought): &(Vec<u32>, u32)| {
        assume(list.is_sorted_by(|a, b| a < b));
        list.len() >= 3 && list[list.len() / 2] >= 10 && list.last() == Some(sought)
    };
    Problem::new("last of sorted", (vecs(keys).len(..=8), keys), fails, is((vec![0, 10, 11], 11)))
}
