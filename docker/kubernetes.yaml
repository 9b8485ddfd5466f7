# Push the image where the cluster can pull it, name it below, then:
#   kubectl apply -f docker/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: knightd
  labels:
    app.kubernetes.io/name: knightd
spec:
  # No replica count: applying this file again would undo the autoscaler's.
  selector:
    matchLabels:
      app.kubernetes.io/name: knightd
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: knightd
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # Or the Service's variables, such as KNIGHTD_PORT, would land among the settings.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 35 # longer than the preStop delay and the drain together
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: knightd
      containers:
        - name: knightd
          image: knightd:latest
          imagePullPolicy: IfNotPresent
          ports:
            - name: http
              containerPort: 8080
          env:
            # IPv6 and IPv4 alike. Use 0.0.0.0 on nodes whose kernel has no IPv6 at all.
            - {name: KNIGHTD_HOST, value: "::"}
            - {name: KNIGHTD_MEMORY_MB, value: "1024"}
            - {name: KNIGHTD_CACHE_MB, value: "64"}
            - {name: KNIGHTD_DRAIN_S, value: "25"}
            - {name: KNIGHTD_LOG_FORMAT, value: json}
          resources:
            requests:
              cpu: "1"
              memory: 1792Mi
            limits:
              cpu: "2" # also the number of workers
              memory: 1792Mi # requests, the cache, 512 MiB for connections, and some to spare
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
            failureThreshold: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          lifecycle:
            # Traffic still comes until every node has heard that the pod is leaving, and after
            # SIGTERM it would get 503.
            preStop:
              exec:
                command: [sleep, "5"]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
---
apiVersion: v1
kind: Service
metadata:
  name: knightd
  labels:
    app.kubernetes.io/name: knightd
spec:
  ipFamilyPolicy: PreferDualStack
  selector:
    app.kubernetes.io/name: knightd
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: knightd
  labels:
    app.kubernetes.io/name: knightd
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: knightd
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 80
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: knightd
  labels:
    app.kubernetes.io/name: knightd
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: knightd
