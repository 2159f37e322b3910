# Shared by the commands in this directory, which source it.

# launch NAME ROOT MODULE ARGUMENT...: runs the module's jar, after a build if that is due.
launch() {
  local name=$1 root=$2 module=$3
  shift 3
  local java=${JAVA_HOME:+$JAVA_HOME/bin/}java
  local target=$root/$module/target

  command -v "$java" > /dev/null || fail "$java was not found. Install JDK 17 or later, or set JAVA_HOME to one"
  is_built || build
  exec "$java" -jar "$target/$module.jar" "$@"
}

# A deleted file counts too, since it changes its directory.
is_built() {
  [ -f "$target/$module.jar" ] && [ -f "$target/built" ] &&
    [ -z "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main -newer "$target/built" -print -quit)" ]
}

build() {
  command -v mvn > /dev/null || fail "a build is due, but mvn was not found. Install Maven 3.8.7 or later"
  echo "$name: building, since this is the first use or the sources have changed..." >&2
  # The mark dates from before the build, so that an edit made during it is not missed.
  { mkdir -p "$target" && touch "$target/building"; } 2> /dev/null || fail "cannot write to $target"
  (cd "$root" && mvn --batch-mode --projects "$module" --also-make -Dmaven.test.skip=true package) \
    < /dev/null > "$target/build.log" 2>&1 || fail "the build failed. See $target/build.log"
  mv "$target/building" "$target/built"
}

fail() {
  echo "$name: $1" >&2
  exit 1
}
