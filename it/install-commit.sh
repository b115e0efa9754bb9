# Sourced in an empty folder, with $checkout and $commit set. Installs that commit's plugin, from a copy in source/, into m2/, and
# defines `maven` to build with it. That local repository borrows the user's downloads, and leaves the user's copy of the plugin alone.

mkdir source m2
m2=$PWD/m2
for group in "$HOME"/.m2/repository/*; do
    case ${group##*/} in dev | example) ;; *) ln -s "$group" m2 ;; esac
done
maven() { mvn -B -q -Dmaven.repo.local="$m2" "$@"; }
git -C "$checkout" archive "$commit" | tar -x -C source
(cd source && maven -Dmaven.test.skip -pl maven-plugin -am install)
