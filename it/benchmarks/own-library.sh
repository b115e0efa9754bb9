# Sourced in an empty folder, with $here and $name set. Writes a project that binds $name, whose header and library are to go in prefix/.
# $bindings is that section of its portfile, if it is to have anything.

mkdir -p prefix/include prefix/lib "ports/$name"
echo '{"name": "'$name'", "version": "1"}' > "ports/$name/vcpkg.json"
echo '{"formatVersion": 1, "redistributable": true, "probe": {"header": "'$name'.h", "libraries": ["'$name'"]}, "bindings": '"${bindings:-{\}}"'}' \
    > "ports/$name/portfile.json"
cp -r "$here/floor/src" .
sed "s#<port>libuv[^<]*<#<port>$name<#" "$here/ours/libuv/pom.xml" > pom.xml
mkdir .mvn
printf '%s\n' -Dnativeports.cache=cache -Dnativeports.overlayPorts=ports "-Dnativeports.searchPaths=$PWD/prefix" > .mvn/maven.config
