# An engine that fills one row from the left, so Black always wins.
# Usage: fake-engine.sh ROW [FAULT]. A fault strikes at the second move, unless it is at START:
# those spare the first START, with which the match tries the engine.
row=$1 fault=$2 column=0
echo $$ >>pids
while read -r command _; do
    case $command in
    START*)
        column=0
        case $fault in
        silent) [ -e tried ] || { touch tried; echo OK; } ;;
        refuses) [ -e tried ] && echo 'ERROR not today' || { touch tried; echo OK; } ;;
        chatty) printf 'A banner\r\nOK\r\n' ;;
        one-game) [ -z "$started" ] || exit; started=yes; echo OK ;;
        *) echo OK ;;
        esac
        ;;
    BEGIN* | TURN* | DONE*)
        [ $column = 1 ] && case $fault in
        crash) echo 'out of cheese' >&2; exit 3 ;;
        orphan) sleep 600 & echo $! >>pids; exit ;;
        hang) sleep 600 & echo $! >>pids; wait ;;
        flood) yes 'MESSAGE more' ;;
        endless-line) tr '\0' x </dev/zero ;;
        gives-up) echo 'ERROR no idea'; continue ;;
        junk) echo 'I think so' ;;
        binary) printf '\377\376\033[2J\n' ;;
        taken) column=0 ;;
        off-board) column=15 ;;
        greedy) hoard=$(head -c 40000000 /dev/zero | tr '\0' x) ;;
        chatty) printf 'ERROR old\nMESSAGE \377\rDEBUG a\nb\n\n'; head -c 200000 /dev/zero >&2 ;;
        suggests) echo "SUGGEST $column,$row"; read -r _ ;;
        esac
        [ "$fault" = slow ] && sleep 0.3
        echo "MESSAGE eval $((1 - 2 * row))00"
        echo "$column,$row"
        column=$((column + 1))
        ;;
    END*) [ "$fault" = stubborn ] || exit ;;
    esac
done
[ "$fault" = stubborn ] && exec sleep 600
