//! A Gomocup engine that takes no time to think, for measuring how fast a manager is.

fn main() {
    let (mut side, mut taken) = (0, vec![]);
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let point = |text: &str| {
            let mut numbers = text.split(',').map(|number| number.parse::<usize>().ok());
            Some((numbers.next()??, numbers.next()??))
        };
        taken.extend(point(if word == "TURN" { rest } else { word }));
        match word {
            "END" => return,
            "ABOUT" => println!("name=\"instant\""),
            "BOARD" => taken.clear(),
            "START" | "RESTART" => {
                (side, taken) = (rest.parse().unwrap_or(side), vec![]);
                println!("OK");
            }
            "BEGIN" | "TURN" | "DONE" => {
                // Row by row, the two colours take turns along the diagonals until one has five.
                let mut points = (0..side * side).map(|at| (at % side, at / side));
                let (x, y) = points.find(|point| !taken.contains(point)).unwrap_or_default();
                taken.push((x, y));
                println!("{x},{y}");
            }
            _ => {}
        }
    }
}
