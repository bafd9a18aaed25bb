from django.contrib.auth.models import User
from django.db import transaction
from django.urls import path
from rest_framework.authtoken.models import Token
from rest_framework.decorators import api_view, permission_classes
from rest_framework.request import Request
from rest_framework.response import Response

from benchmarks.baseline.models import Counter, Entry


@api_view(["POST"])
def count(request: Request, pk: int) -> Response:
    with transaction.atomic():
        counter = Counter.objects.select_for_update().get(pk=pk, owner=request.user)
        counter.value += request.data["by"]
        counter.save()
        Entry.objects.create(counter=counter, value=counter.value)
    return Response({"value": counter.value})


@api_view(["POST"])
@permission_classes([])
def sign_up(request: Request) -> Response:
    user = User.objects.create_user("benchmark")
    counter = Counter.objects.create(owner=user)
    return Response({"token": Token.objects.create(user=user).key, "counter": counter.pk})


@api_view(["GET"])
@permission_classes([])
def empty(request: Request) -> Response:
    return Response({})


urlpatterns = [path("count/<int:pk>/", count), path("sign-up/", sign_up), path("healthz", empty)]
