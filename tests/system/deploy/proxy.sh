#!/usr/bin/env bash
# nginx with config/nginx.conf, unchanged, before two replicas. The names and folders that it
# expects exist only in this script's namespaces.
# shellcheck source=tests/system/deploy/common.sh
. tests/system/deploy/common.sh
use_private_network "$@"

proxy=http://127.0.0.1
printf '127.0.0.1 localhost\n127.0.0.11 knightd-1\n127.0.0.12 knightd-2\n' >"$WORK/hosts"
mount --bind "$WORK/hosts" /etc/hosts
mount -t tmpfs logs /var/log/nginx
mount -t tmpfs bodies /var/lib/nginx
declare -a replicas held

start_replica() {
    "$BUILD/knightd" --host "knightd-$1" --trusted-proxy 127.0.0.1 --log-format json \
        2>>"$WORK/replica-$1.log" &
    replicas[$1]=$!
    eventually fetch --fail "http://knightd-$1:8080/readyz"
}

kill_replica() {
    { kill -KILL "${replicas[$1]}" && wait "${replicas[$1]}"; } 2>/dev/null || true
}

# metric REPLICA PATTERN: the sum of the matching series.
metric() {
    fetch "http://knightd-$1:8080/metrics" |
        awk -v name="^knightd_$2" '$1 ~ name { sum += $2 } END { print sum + 0 }'
}

total() {
    echo $(($(metric 1 "$1") + $(metric 2 "$1")))
}

has_answered() {
    [ "$(metric "$1" "requests_total.*probability.*\"$2\"")" -ge "$3" ]
}

# Stops a replica gently, and keeps it draining with a request whose last byte is held back.
begin_drain() {
    local socket
    exec {socket}<>"/dev/tcp/knightd-$1/8080"
    held[$1]=$socket
    printf '%s\r\n' 'POST /path?from=a1&to=h8 HTTP/1.1' 'Host: knightd' 'Content-Length: 2' \
        'Expect: 100-continue' '' >&"$socket"
    read -r -t 20 -u "$socket" && read -r -t 20 -u "$socket" # it has been accepted
    printf '{' >&"$socket"
    kill -TERM "${replicas[$1]}"
    eventually fails fetch --fail "http://knightd-$1:8080/readyz"
}

end_drain() {
    printf '}' >&"${held[$1]}"
    timeout 20 cat <&"${held[$1]}" | grep '"distance":6' && exits_cleanly "${replicas[$1]}"
}

# ask CLIENT METHOD COUNT [CURL OPTION...]: different questions, each worth caching, from the
# client's own address. Prints a line for each: the answer and its status.
ask() {
    local client=$1 method=$2 count=$3 n=$((20 + $1)) k requests=()
    shift 3
    for ((k = 30; k < 30 + count; k++)); do
        requests+=(--next --silent --noproxy '*' --max-time 20 --interface "127.0.1.$client"
            --write-out ' %{response_code}\n')
        if [ "$method" = GET ]; then
            requests+=("$proxy/probability?n=$n&k=$k&from=0,0")
        else
            requests+=("$proxy/probability" -d "{\"n\":$n,\"k\":$k,\"from\":[0,0]}")
        fi
    done
    curl --disable "$@" "${requests[@]:1}"
}

# Reads what ask printed, and counts the whole answers.
count_answers() {
    grep -c '^{"probability":.*} 200$'
}

# Eight clients for five seconds, each below the rate limit.
readonly LOAD=$((8 * 300))
start_load() {
    local client methods=(GET POST)
    clients=()
    for client in {11..18}; do
        ask "$client" "${methods[client % 2]}" 300 --rate 60/s >"$WORK/load.$client" &
        clients+=($!)
    done
}

loses_nothing() {
    wait "${clients[@]}"
    is "$(cat "$WORK"/load.* | count_answers)" $LOAD
}

# request CURL_ARGUMENT...: one request, as a page would send it, for status and header to read.
request() {
    fetch -H 'Origin: https://app.example' -o "$WORK/body" \
        --write-out '{"code":%{response_code},"headers":%{header_json}}' "$@" >"$WORK/reply"
}

status() {
    jq .code "$WORK/reply"
}

header() {
    jq -r --arg name "$1" '.headers[$name] // [] | join(" and ")' "$WORK/reply"
}

# is_problem STATUS CODE: whether a page could read the last reply as that problem.
is_problem() {
    is "$(status) $(header content-type) $(header access-control-allow-origin)" \
        "$1 application/problem+json *" &&
        is "$(jq -r 'select(.title and .detail) | "\(.status) \(.code) \(.type)"' "$WORK/body")" \
            "$1 $2 urn:knightd:problem:$2" &&
        header access-control-expose-headers | grep 'Retry-After.*X-Request-Id' &&
        header x-request-id | grep -xE '[0-9a-f]{32}'
}

grants_preflight() {
    request -X OPTIONS -H 'Access-Control-Request-Method: POST' "$@" "$proxy/path" &&
        is "$(status) $(header access-control-allow-origin)" '204 *' &&
        header access-control-allow-headers | grep Content-Type
}

logged() {
    grep -h "\"request_id\":\"$1\"" "$WORK"/replica-*.log
}

test_headers() {
    check "nginx passes a question on" answers $proxy
    request --interface 127.0.1.1 -H 'X-Request-Id: mine-1' -H 'X-Forwarded-For: 192.0.2.1' \
        "$proxy/path?from=a1&to=h8"
    check "an answer has the client's id, and each header once" \
        is "$(header x-request-id) $(header access-control-allow-origin) $(header cache-control)" \
        'mine-1 * public, max-age=86400'
    eventually logged mine-1
    check "the replica logs the client's real address" \
        is "$(logged mine-1 | jq -r .client)" 127.0.1.1
    request -H "If-None-Match: $(header etag)" -H 'X-Request-Id: not "sane"' \
        "$proxy/path?from=a1&to=h8"
    check "an ETag gets 304" is "$(status)" 304
    check "an id that nginx made is in the replica's log" eventually logged "$(header x-request-id)"
    check "and in its own" \
        eventually grep "request_id=$(header x-request-id) " /var/log/nginx/access.log
    check "a preflight is granted" grants_preflight
    request "$proxy/path?form=a1"
    check "knightd's own errors pass through" is_problem 400 unknown_field
}

# test_caches CLIENT METHOD
test_caches() {
    local hits before first second
    hits=$(total cache_hits) before=("$(metric 1 cache_misses)" "$(metric 2 cache_misses)")
    # An odd number, so that taking turns would send each repeat to the other replica.
    ask "$1" "$2" 59 >/dev/null
    ask "$1" "$2" 60 >/dev/null
    first=$(($(metric 1 cache_misses) - before[0])) second=$(($(metric 2 cache_misses) - before[1]))
    check "each $2 is solved once, and then a hit" \
        is "$((first + second)) $(($(total cache_hits) - hits))" "60 59"
    check "$2s spread over both replicas" holds $((first < second ? first : second)) -ge 15
}

test_bodies() {
    local i
    printf '{"from":"a1","to":"h8"%200000s}' '' >"$WORK/large"
    for i in {1..24}; do
        request -H "X-Request-Id: large-$i" --data-binary "@$WORK/large" $proxy/path
    done
    for i in 1 2; do
        check "bodies too large to hash reach replica $i" \
            eventually grep '"status":200.*"large-' "$WORK/replica-$i.log"
    done
    printf '{"from":"a1","to":"h8"%*s}' $(((40 << 20) - 23)) '' >"$WORK/large"
    request --data-binary "@$WORK/large" $proxy/path
    check "a body at the limit is answered" is "$(status) $(jq .distance "$WORK/body")" '200 6'
    echo >>"$WORK/large"
    request --data-binary "@$WORK/large" $proxy/path
    check "one byte more is a readable 413" is_problem 413 body_too_large
    request -H 'Transfer-Encoding: chunked' --data-binary "@$WORK/large" $proxy/path
    check "in chunks too" is_problem 413 body_too_large
    check "neither reached a replica" is "$(total 'requests_total.*"413"')" 0
}

letters() {
    printf '%*s' "$1" '' | tr ' ' x
}

# statuses_by_size FIRST STEP LAST KIND: the different statuses that heads of those sizes get.
statuses_by_size() {
    local size part
    for size in $(seq "$1" "$2" "$3"); do
        part=$(letters $((size / 4)))
        case $4 in
        target) request --interface 127.0.1.8 "$proxy/healthz?_=$(letters "$size")" ;;
        cookie) request --interface 127.0.1.9 -H "Cookie: a=$(letters "$size")" $proxy/healthz ;;
        *) request --interface 127.0.1.10 -H "A: $part" -H "B: $part" -H "C: $part" -H "D: $part" \
            $proxy/healthz ;;
        esac
        status
    done | uniq | xargs
}

test_long_heads() {
    request "$proxy/path?from=a1&to=h8&_=$(letters $((16384 - 22)))"
    check "a target of 16 KiB is answered" is "$(status)" 200
    check "a longer one is answered or gets 414" is "$(statuses_by_size 17000 2000 35000 target)" '200 414'
    check "as a problem document" \
        is "$(header content-type) $(jq -r .code "$WORK/body")" 'application/problem+json target_too_long'
    check "large cookies are answered or get 431" is "$(statuses_by_size 8192 2000 34000 cookie)" '200 431'
    check "as a problem document" \
        is "$(header content-type) $(jq -r .code "$WORK/body")" 'application/problem+json headers_too_large'
    check "headers that only just fit a replica, or just fail to, never get 502" \
        is "$(statuses_by_size 30800 60 33000 headers)" '200 431'
}

test_compression() {
    local matrix="$proxy/path?n=500&from=0,0&include=distances" file
    fetch "$matrix" >"$WORK/plain"
    request -H 'Accept-Encoding: gzip' "$matrix"
    check "a large answer is compressed" \
        holds "$(wc -c <"$WORK/body")" -lt $(($(wc -c <"$WORK/plain") / 5))
    check "to the same bytes" cmp <(gunzip <"$WORK/body") "$WORK/plain"
    request -H 'Accept-Encoding: gzip' -H "If-None-Match: $(header etag)" "$matrix"
    check "and its ETag gets 304" is "$(status)" 304
    for file in '' openapi.yaml web/main.js web/style.css; do
        request -H 'Accept-Encoding: gzip' "$proxy/$file"
        check "/$file is compressed" is "$(header content-encoding)" gzip
    done
}

# page_loads URL: whether all that the page there links to, and all that its scripts import, is
# found by its relative name.
page_loads() {
    local names name
    names=$(fetch --fail "$1" | sed -nE 's/.*(href|src)="([^"#]+)".*/\2/p'
        grep -rE ' from ".*";$' src/web | sed -E 's|^src/(.*/)[^/]*\.js:.* from "(.*)";$|\1\2|')
    grep web/main.js <<<"$names" || return 1
    while read -r name; do
        [[ $name != /* ]] && fetch --fail -o /dev/null "$1$name" || ! echo "no $name" || return 1
    done < <(sort -u <<<"$names")
}

# A second nginx, with the one edit that the configuration's comment gives.
test_prefix() {
    local site=http://127.0.0.1:81 path pid
    sed 's|^\( *\)location / {|\1location /knight/ {|; s/listen 80;/listen 81;/' config/nginx.conf \
        >"$WORK/prefix.conf"
    nginx -c "$WORK/prefix.conf" -g "daemon off; pid $WORK/prefix.pid;" &
    pid=$!
    eventually fetch --fail $site/knight/readyz
    check "under a prefix, a question is answered" answers $site/knight
    check "with its query as it was sent" \
        is "$(fetch "$site/knight/path?from=a1&to=c2&blocked=b3%20d4+h8" | jq .distance)" 1
    request $site/knight
    check "the bare prefix leads to the page" is "$(status) $(header location)" '301 /knight/'
    check "which loads" page_loads $site/knight/
    for path in /knight/metrics '/knight/metrics?x' /knight//metrics /knight/%6detrics \
        /knight/web/../metrics /knight/metrics%3Fx /knight/metrics%20x; do
        request --path-as-is "$site$path"
        check "$path is not public" is_problem 404 not_found
    done
    kill -QUIT $pid
    exits_cleanly $pid
}

test_rate_limit() {
    local i socket sockets=()
    fetch --interface 127.0.1.4 --parallel --parallel-max 8 --write-out '\n%{http_code}\n' \
        "$proxy/healthz?_=[1-1500]" >"$WORK/burst" 2>/dev/null
    check "a burst is let through" holds "$(grep -cx 200 "$WORK/burst")" -ge 200
    check "and then limited" holds "$(grep -cx 429 "$WORK/burst")" -gt 0

    # Unfinished requests hold the limit for as long as the checks take, which a rate would not.
    for i in {1..64}; do
        exec {socket}<>/dev/tcp/127.0.0.1/80
        sockets+=("$socket")
        printf '%s\r\n' 'POST /path HTTP/1.1' 'Host: knightd' 'Content-Length: 2' \
            'Expect: 100-continue' '' >&"$socket"
        read -r -t 20 -u "$socket"
    done
    request $proxy/healthz
    check "too many requests at once get a readable 429" is_problem 429 rate_limited
    check "with Retry-After" is "$(header retry-after)" 1
    check "their preflight is still granted" grants_preflight
    check "another client is still served" fetch --fail --interface 127.0.1.5 $proxy/healthz
    for socket in "${sockets[@]}"; do
        exec {socket}>&-
    done
    eventually fetch --fail $proxy/healthz
}

test_metrics() {
    local path
    for path in /metrics '/metrics?x' //metrics /%6detrics; do
        request --path-as-is "$proxy$path"
        check "$path is not public" is_problem 404 not_found
    done
    check "nginx keeps its connections to the replicas" holds "$(total connections)" -gt 2
    fetch --fail http://knightd-1:8080/metrics >"$WORK/metrics"
    check "promtool accepts a replica's metrics" promtool check metrics <"$WORK/metrics"
}

has_unread_requests() {
    ss -Htn state established src "127.0.0.1$1:8080" | grep -v '^0 '
}

test_stopping_under_load() {
    local before
    before=$(metric 1 'requests_total.*probability.*"200"')
    start_load
    eventually has_answered 1 200 $((before + 100))
    begin_drain 1
    check "a draining replica turns requests away" eventually has_answered 1 503 50
    check "it finishes what it had accepted, and exits 0" end_drain 1
    start_replica 1
    check "its successor gets requests" eventually has_answered 1 200 1
    check "none of $LOAD requests is lost to a gentle stop" loses_nothing

    before=$(metric 2 'requests_total.*probability.*"200"')
    start_load
    eventually has_answered 2 200 $((before + 100))
    kill -STOP "${replicas[2]}" # so that it is sure to die with requests in hand
    check "a replica has requests in hand" eventually has_unread_requests 2
    kill_replica 2
    check "none of $LOAD requests is lost when it is killed" loses_nothing
    start_replica 2
}

test_all_busy() {
    begin_drain 1
    begin_drain 2
    ask 6 POST 20 >/dev/null
    request "$proxy/path?from=a1&to=h8"
    check "when every replica says 503, so does nginx" is_problem 503 overloaded
    check "and it still uses them" fetch --fail $proxy/healthz
    end_drain 1 >/dev/null
    end_drain 2 >/dev/null
}

test_all_gone() {
    local i
    request -d '{}' $proxy/path
    check "with no replica, a readable 502" is_problem 502 bad_gateway
    check "whose preflight is granted" grants_preflight

    # A frozen replica with no room in its backlog is as silent as a host that has vanished.
    echo 0 >/proc/sys/net/core/somaxconn
    for i in 1 2; do
        start_replica $i
        kill -STOP "${replicas[i]}"
        eventually grep '^State:.T' "/proc/${replicas[i]}/status"
        : <>"/dev/tcp/knightd-$i/8080"
    done
    request -d '{}' $proxy/path
    check "with silent replicas, a readable 504" is_problem 504 deadline_exceeded
    kill -CONT "${replicas[1]}"
    eventually fetch --fail http://knightd-1:8080/readyz
    check "with one silent replica, the other answers" is "$(ask 7 POST 8 | count_answers)" 8
    kill_replica 1
    kill_replica 2
}

start_replica 1
start_replica 2
nginx -c "$PWD/config/nginx.conf" -g "daemon off; pid $WORK/nginx.pid;" &
nginx=$!
eventually fetch --fail $proxy/readyz

test_headers
test_caches 2 GET
test_caches 3 POST
test_bodies
test_long_heads
test_compression
test_prefix
test_rate_limit
test_metrics
test_stopping_under_load
test_all_busy
test_all_gone
check "no replica logged a warning or an error" \
    is "$(jq -r .level "$WORK"/replica-*.log | sort -u)" info
kill -QUIT $nginx
check "nginx stops cleanly" exits_cleanly $nginx
