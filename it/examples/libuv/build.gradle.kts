plugins {
    application
    id("dev.nativeports") version "0.1.0-SNAPSHOT"
}

repositories { mavenCentral() }

dependencies {
    testImplementation("org.junit.jupiter:junit-jupiter:5.14.5")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

nativeports { ports("libuv") }

application {
    mainClass = "example.Main"
    applicationDefaultJvmArgs = listOf("--enable-native-access=ALL-UNNAMED")
}

tasks.test { useJUnitPlatform() }
