plugins {
    `java-library`
    `maven-publish`
    id("dev.nativeports")
}

nativeports {
    port("folder:src/main/c") { name = "sums" }
    ports("libuv?")
    classifiers = true
}

java { withSourcesJar() }

publishing {
    publications.create<MavenPublication>("library") {
        from(components["java"])
        artifact(layout.buildDirectory.file("nativeports-sbom.cdx.json")) {
            classifier = "nativeports-sbom"; extension = "cdx.json"; builtBy(tasks.named("nativeportsSbom"))
        }
    }
    repositories.maven(layout.buildDirectory.dir("repository"))
}

tasks.register<Exec>("showVersion") {
    val version = nativeports.found("libuv.version")
    inputs.property("version", version)
    executable = "echo"
    argumentProviders.add(CommandLineArgumentProvider { listOf("found libuv", version.get()) })
}
