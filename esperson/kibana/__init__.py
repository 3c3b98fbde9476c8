"""Data views, saved searches and a dashboard, for Kibana and OpenSearch Dashboards."""
