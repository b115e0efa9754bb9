pluginManagement {
    repositories { mavenLocal() }
}

rootProject.name = "libuv-example"
