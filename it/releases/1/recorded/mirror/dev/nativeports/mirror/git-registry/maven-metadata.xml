<?xml version="1.0" encoding="UTF-8"?>
<metadata>
  <groupId>dev.nativeports.mirror</groupId>
  <artifactId>git-registry</artifactId>
  <versioning>
    <release>e9d24e5de8b6798ba39c52db199e73e311781184d1226a38a7d85c4ac885d18f</release>
    <versions>
      <version>e9d24e5de8b6798ba39c52db199e73e311781184d1226a38a7d85c4ac885d18f</version>
    </versions>
    <lastUpdated>20261225205643</lastUpdated>
  </versioning>
</metadata>
