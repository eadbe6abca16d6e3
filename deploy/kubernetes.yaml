# Three servers behind an ingress. NATS and PostgreSQL run apart, and a secret says where:
#
#   kubectl create secret generic tickwire --from-env-file=FILE
#
# FILE sets TICKWIRE_NATS, TICKWIRE_DATABASE and TICKWIRE_ADMIN_TOKEN. The secret tickwire-tls holds a
# certificate for play.example.com and *.play.example.com.

apiVersion: apps/v1
kind: StatefulSet
metadata: { name: tickwire }
spec:
  replicas: 3
  minReadySeconds: 5
  selector: { matchLabels: { app: tickwire } }
  serviceName: tickwire
  template:
    metadata: { labels: { app: tickwire } }
    spec:
      terminationGracePeriodSeconds: 360 # longer than --drain-timeout
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, runAsUser: 65532, fsGroup: 65532, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: server
          image: example.com/tickwire-server:1
          envFrom: [{ secretRef: { name: tickwire } }]
          env:
            - { name: POD, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
            - { name: TICKWIRE_PUBLIC_URL, value: "https://$(POD).play.example.com" }
            - { name: TICKWIRE_CLUSTER_HOST, value: "*.play.example.com" }
            - { name: TICKWIRE_TRUST_PROXY, value: 10.0.0.0/8 } # narrow this to the ingress controller's addresses
            - { name: TICKWIRE_WEBTRANSPORT, value: "off" } # an ingress carries no UDP
            - { name: TICKWIRE_ADMIN, value: ":9090" }
          ports:
            - { name: http, containerPort: 8080 }
            - { name: admin, containerPort: 9090 }
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, failureThreshold: 300 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, timeoutSeconds: 5 }
          readinessProbe: { httpGet: { path: /readyz, port: http }, periodSeconds: 2, timeoutSeconds: 2 }
          # No CPU limit, since throttling makes ticks late.
          resources: { requests: { cpu: "1", memory: 512Mi }, limits: { memory: 2Gi } }
          securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts: [{ name: data, mountPath: /data }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 2Gi } } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: tickwire }
spec:
  maxUnavailable: 1
  selector: { matchLabels: { app: tickwire } }
---
# Pages and first connections go to any server that is ready.
apiVersion: v1
kind: Service
metadata: { name: tickwire }
spec:
  clusterIP: None
  selector: { app: tickwire }
  ports: [{ name: http, port: 8080 }]
---
# Each server has a name of its own, which must work while it drains. Add one for each further replica.
apiVersion: v1
kind: Service
metadata: { name: tickwire-0 }
spec:
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: tickwire-0 }
  ports: [{ name: http, port: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: tickwire-1 }
spec:
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: tickwire-1 }
  ports: [{ name: http, port: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: tickwire-2 }
spec:
  publishNotReadyAddresses: true
  selector: { statefulset.kubernetes.io/pod-name: tickwire-2 }
  ports: [{ name: http, port: 8080 }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: tickwire }
spec:
  tls: [{ secretName: tickwire-tls, hosts: [play.example.com, "*.play.example.com"] }]
  rules:
    - host: play.example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: tickwire, port: { name: http } } } }] }
    - host: tickwire-0.play.example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: tickwire-0, port: { name: http } } } }] }
    - host: tickwire-1.play.example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: tickwire-1, port: { name: http } } } }] }
    - host: tickwire-2.play.example.com
      http: { paths: [{ path: /, pathType: Prefix, backend: { service: { name: tickwire-2, port: { name: http } } } }] }
