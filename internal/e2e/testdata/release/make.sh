#!/usr/bin/env bash
# Usage: make.sh WARREN
# Runs a released warren program as its users would, and saves what it stores and
# answers in this folder. It needs OpenSSH, sqlite3 and python3. See README.md.
set -euo pipefail
warren=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
cd "$work"
export TZ=UTC LC_ALL=C.UTF-8

# wait_for TEXT FILE waits up to 30 seconds for the text to appear in the file.
wait_for() {
	for _ in {1..300}; do
		! grep -qsF -- "$1" "$2" || return 0
		sleep 0.1
	done
	echo "never saw \"$1\" in: $(cat "$2")" >&2
	return 1
}

start_server() {
	rm -f started
	"$warren" serve --data data --ssh 127.0.0.1:0 --telnet off --web off >started 2>log &
	server=$!
	wait_for Ctrl-C started
	port=$(sed -n 's/^SSH .*://p' started)
	options=(-F none -o "Port=$port" -o PasswordAuthentication=no -o LogLevel=ERROR -o IdentityFile=none -o IdentityAgent=none
		-o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null)
}

stop_server() {
	kill "$server"
	wait "$server"
	server=
}

pass_of() { awk -v name="$1" '$1 == name { print $2 }' passes.txt; }

# as WHO [COMMAND] connects as the teacher, a guest, Ann with her key, or a player with a pass.
as() {
	case $1 in
	teacher | Ann) ssh "${options[@]}" -T -i "keys/$1" -l "$1" 127.0.0.1 "${@:2}" ;;
	guest) ssh "${options[@]}" -T -l play 127.0.0.1 "${@:2}" ;;
	*) ssh "${options[@]}" -T -o "SetEnv=WARREN_PASS=$(pass_of "$1")" -l "$1" 127.0.0.1 "${@:2}" ;;
	esac
}

teach() { as teacher "$*" </dev/null; }
upload() { scp "${options[@]}" -r -i keys/teacher "${@:2}" "teacher@127.0.0.1:$1"; }

# play WHO TEXT LINE... types the lines, waits for the text, and disconnects.
play() {
	rm -f "$1.out"
	# shellcheck disable=SC2094 # the input stays open until the output has the text
	{ printf '%s\n' "${@:3}" && wait_for "$2" "$1.out"; } | as "$1" >"$1.out"
}

save_pass() { sed -n "s/.* login $1 /$1 /p" "$2" >>passes.txt; }

# starter_bot WHO ARG... has the example bot play.
starter_bot() {
	HOME=$work XDG_STATE_HOME=$work WARREN_PASS=$(pass_of "$1") \
		"$warren" bot --server "127.0.0.1:$port" --name "$1" "${@:2}" -- python3 "$here/../../../../examples/bots/bot.py"
}

# record WHO COMMAND adds the command's output and exit status to the answers.
record() {
	local status=0
	echo "-- $1: ${*:2} --"
	as "$1" "${*:2}" </dev/null 2>/dev/null || status=$?
	echo "exit status $status"
} >>answers.txtar

mkdir -p keys data/levels levels/{held,week1}
ssh-keygen -q -t ed25519 -N '' -C test-only-teacher -f keys/teacher
ssh-keygen -q -t ed25519 -N '' -C test-only-player -f keys/Ann
"$warren" teacher add --data data keys/teacher.pub
start_server

# Levels of every game.
printf 'XXXXXX\nXS  EX\nXXXXXX\n' >levels/hall.txt
printf 'XXXXX\nXS EX\nXXXXX\n' >levels/edited.txt
printf 'XXXXX\nXS XX\nXX EX\nXXXXX\n' >levels/week1/bend.txt
printf 'XXXXXXX\nXS   EX\nXXXXXXX\n' >levels/held/exam.txt
printf '1 1 3 1\n' >levels/hunt.txt
printf '2 4 3\n0 1 0\n' >levels/cave_grid.txt
printf '5\n\nRock.\n\nA pit.\n\nThe mouth.\n\nDaylight.\n\nA café.\n' >levels/cave_text.txt
printf '4\n1 3\nN 0 0 0 0 0\nN 1 2 0 0 0\nO 2 3 1 0 0 k 4 5\nN 3 0 0 0 0\n' >levels/shed_nodes.txt
printf '6\n\nNowhere.\n\nA yard.\n\nA shed.\n\nA loft.\n\nIt is locked.\n\nThe key turns.\n' >levels/shed_text.txt
printf '2\n\nk 1 1\nA key (k) lies here.\nYou have a key.\n\ng 2 10\nGold (g) glints.\nYou have gold.\n' >levels/shed_items.txt
upload '' levels/*

# Players: one with a key, five with passes, and three from a roster.
play Ann 'warren> '
save_pass Ann Ann.out
for name in Zoë 迷宫 Oldname Banned Waiting; do
	play guest 'Your pass is' "name $name"
	save_pass "$name" guest.out
done
for class in 7B Quiet Paused; do teach class new $class; done
teach class set Quiet chat off
teach class set Quiet rankings off
printf 'Name,ID\nCleo Sample,007\nDev Exämple,1002\n=1+1 Sample,1003\n' >roster.csv
upload classes/ roster.csv
teach class import 7B roster.csv --json |
	python3 -c 'import json, sys; [print(s["player"], s["pass"]) for s in json.loads(sys.stdin.readline())]' >>passes.txt
code=$(teach class code 7B | grep -oE '\w{5}-\w{5}' | head -1)
play Ann 'You are now in 7B' "enrol $code"
play Zoë 'You are now in 7B' "enrol $code"
teach class add Quiet 迷宫
teach class add Quiet Zoë
teach class add Paused Waiting

# Assignments of every kind.
task() { teach assign "$@" | grep -oE 'task:\w+' | head -1; }
teach assign 7B hall --due 2020-01-01 --max-moves 4
teach extend 7B hall Cleo 2999-01-01 09:00
teach assign 7B exam --due 2999-03-01T15:30
teach assign 7B cave --bot
teach assign Quiet shed --due 2020-06-01
own=$(task 7B maze:9x9 --own)
own_bot=$(task 7B maze:5x7 --own --bot)
fresh=$(task 7B maze:5x5 --fresh 2)

# Games alone: won, lost and left.
play Ann 'won in 3' 'play hall' eweee 'play hall' eee
play Cleo 'won in 3' 'play hall' e q 'play hall' eee
play Dev 'won in 5' 'play hall' eweee
play Cleo 'won in 4' 'play exam' eeee
play Cleo Goodbye "play $own" n e s w q
play Banned 'won in 3' 'play bend' ese
play Oldname 'won in 2' 'play hunt' e e
play Oldname 'not ranked' 2 2 '0 0 1 0' e
play Oldname 'won in 2' 'play cave' es 'play cave' ee
play 迷宫 'won with 1 point' 'play shed' 'take k' nn
play Ann 'won with 11 points' 'play shed' 't k' 'drop k' 't k' n 't g' snn
play Ann 'won in 2' 'play edited' ee
printf 'XXXXXX\nXS  EX\nX XXXX\nXXXXXX\n' >levels/edited.txt
upload '' levels/edited.txt
play Oldname Goodbye 'play manhunt:7' n e q
play Oldname 'Moves: 1' 'play world:3x3:7' n e s w # one of these is open

# Bots' games.
play Dev '"won"' 'bot cave' e e
play Dev '"lost"' 'bot cave' e s
play Ann '"won"' 'bot --fog hall' e e e
play Ann '"moves":1' 'bot bend' e
starter_bot Ann maze:5x5:7
starter_bot Cleo "$own_bot" "$fresh" "$fresh"
starter_bot Dev "$fresh"

# Races: won, lost, left, in fog, and against a bot.
play Oldname 'Final standings' 'host hall --fog' start eee
play Oldname 'Final standings' 'host cave' start es
play Oldname 'Final standings' 'host hunt' start e end
play Zoë 'Final standings' 'host bend --rank none' start ese
rm Ann.out
# shellcheck disable=SC2094 # the host starts once the bot has joined
{ echo 'host bend' && wait_for 'Dev joined.' Ann.out && printf 'start\newese\n' && wait_for 'Final standings' Ann.out; } | as Ann >Ann.out &
host=$!
wait_for 'Type start' Ann.out
play Dev '"won"' "bot --room $(grep -oE 'join [A-Z]{4}' Ann.out | head -1 | cut -c6-)" e s e
wait "$host"

# Unfinished games.
play Ann 'Moves: 2' 'play hall' ee
play Zoë 'Points: 11' 'play shed' 't k' 'drop k' 't k' n 't g'

teach mute Zoë
teach ban Banned
teach rename Oldname Newname
sed -i 's/^Oldname /Newname /' passes.txt
teach export 7B
teach export Quiet
teach export Paused
teach pause Paused
teach close
"$warren" backup --data data backup.zip
stop_server
rm -rf "${here:?}"/{data,keys}
mkdir "$here/data" "$here/keys"
cp -r data/{warren.db,host_ed25519,teachers,classes,levels} "$here/data"
cp keys/{teacher,Ann} "$here/keys"

# The answers come from a new server on that data, as they do in the tests.
games=$(sqlite3 data/warren.db 'SELECT id FROM games ORDER BY started')
start_server
record teacher levels --json
record Ann levels --json
record teacher class --json
for class in 7B Quiet Paused; do
	for command in 'class show' assign progress; do record teacher "$command" $class --json; done
	record teacher export $class
done
record teacher heatmap 7B hall --json
for name in Ann Zoë 迷宫 Cleo Dev Student1; do record $name tasks --json; done
for level in hall bend exam edited hunt cave shed maze:5x5:7; do
	for name in teacher Ann 迷宫; do record $name scores $level --json; done
done
record Ann key
record Cleo bot "$own_bot"
record Dev bot "$own_bot"
for id in $games; do record teacher replay "$id"; done
stop_server
cp backup.zip answers.txtar passes.txt "$here"
