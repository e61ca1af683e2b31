# Comes before a page's commands, and does what a reader does between them: gives a server a
# terminal of its own, and ends an endless command. It also keeps the commands to $KAFKA_PORT and
# $GATEWAY_PORT, since the default ports may be those of someone's real servers.
set -Eeuo pipefail
trap 'echo "FAILED: $BASH_COMMAND" >&2' ERR

servers=()
stop_servers() {
  ((${#servers[@]} == 0)) || kill "${servers[@]}"
  wait
}
trap stop_servers EXIT

serve() {
  local out
  out=$(mktemp -p "$HOME")
  command "$@" >"$out" &
  servers=("$!" "${servers[@]}")
  until grep -q '^ready ' "$out"; do
    kill -0 "$!"
    sleep 0.1
  done
  cat "$out"
}

as_a_reader() {
  local line=" ${*:2} "
  if [[ $line =~ ^\ (topics|produce|consume|sql|gateway)\ |\ --to\ kafka|\ kafka: && ! $line =~ \ (-b|--bootstrap-server)\  ]]; then
    set -- "$@" -b "localhost:$KAFKA_PORT"
  fi
  case $line in
    ' broker '*) serve "$@" --port "$KAFKA_PORT" ;;
    ' gateway '*) serve "$@" --port "$GATEWAY_PORT" ;;
    *' --duration '* | *' --count '* | *' --max '*) command "$@" ;;
    ' demo '* | ' sql '*'--follow '*) command "$@" --duration 4s ;;
    ' generate '*'--rate '* | ' generate '*'--live '*) command "$@" --duration 1s ;;
    *) command "$@" ;;
  esac
}

spate() { as_a_reader spate "$@"; }
scripts/spate() { as_a_reader scripts/spate "$@"; }
