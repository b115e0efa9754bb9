plugins {
    kotlin("jvm") version "2.3.21"
    application
    id("dev.nativeports") version "0.1.0-SNAPSHOT"
}

repositories { mavenCentral() }

nativeports { ports("libuv>=1.40") }

application { mainClass = "MainKt" }
